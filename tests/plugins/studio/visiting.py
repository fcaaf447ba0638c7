"""A page without a browser, and a studio on a loopback port."""

import threading
import time
from contextlib import contextmanager
from itertools import count

from opencore.serving import LocalGuard, listen
from opencore_studio.server import make_server

PATIENCE = 60


class Refused(Exception):
    pass


class Visitor:
    def __init__(self, studio):
        self.messages = []
        self._ids = count()
        self.view = studio.connect(self.messages.append)
        self.ask("hello")

    def until(self, found):
        deadline = time.monotonic() + PATIENCE
        while not (result := found()):
            assert time.monotonic() < deadline, f"Nothing came but {self.messages[-3:]}"
            time.sleep(0.005)
        return result

    def of_type(self, type):
        return [each for each in list(self.messages) if each["type"] == type]

    def ask(self, method, /, **params):
        id = next(self._ids)
        self.view.receive({"id": id, "method": method, "params": params})
        (reply,) = self.until(lambda: [each for each in self.of_type("reply") if each["id"] == id])
        if "error" in reply:
            raise Refused(f"{reply['error']['type']}: {reply['error']['message']}")
        return reply["result"]

    def edit(self, name, ids, /, **arguments):
        return self.ask("edit", name=name, ids=ids, arguments=arguments)["ids"]

    @property
    def state(self):
        return self.of_type("state")[-1]["state"]

    @property
    def page(self):
        return self.state["page"]["id"]

    def layer_names(self, expanded=(), query=""):
        return [row["name"] for row in self.ask("layers", page=self.page, expanded=list(expanded), query=query)]

    def events(self, type):
        return [each["event"] for each in self.of_type("chat") if each["event"]["type"] == type]

    def turn(self, text):
        """Send a message, and give the event that ends the turn."""
        before = len(self.events("done"))
        self.ask("send", text=text, model=None, selection=[])
        return self.until(lambda: self.events("done")[before:])[0]


@contextmanager
def served(studio):
    """Gives the guard, which has the port and the token."""
    with listen() as listener:
        guard = LocalGuard(listener.getsockname()[1])
        server = make_server(studio, guard)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield guard
        finally:
            server.should_exit = True
            thread.join()

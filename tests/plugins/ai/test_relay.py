"""The `vscode-lm` backend, with a host that answers from a script."""

import base64
import json

import pytest

from opencore import InvalidValueError
from tests.plugins.ai.driving import Driver, add_box, box, names
from tests.plugins.ai.servers import Reply, call
from tests.plugins.ai.test_attachments import photo

MODELS = [{"id": "first", "name": "First Model"}, {"id": "blind", "vision": False}]


class ScriptedHost:
    def __init__(self, chat, *replies):
        self.replies, self.received = list(replies), []
        self.channel = chat.attach_host(self._post)
        self.channel.receive({"type": "models", "models": MODELS})

    def _post(self, message):
        self.received.append(json.loads(json.dumps(message)))
        if message["type"] != "request":
            return
        reply, send = self.replies.pop(0), lambda **part: self.channel.receive(part | {"request": message["request"]})
        if reply.status != 200:
            send(type="error", kind="rate_limit", message=reply.text)
            return
        send(type="text", text=reply.text)
        for index, (name, arguments) in enumerate(reply.calls):
            send(type="tool_call", id=f"{message['request']}.{index}", name=name, arguments=json.loads(arguments))
        if not reply.hang:
            send(type="end")


@pytest.fixture
def relayed(configured):
    chat, session = configured(backend="vscode-lm", model="", max_steps=2)
    return ScriptedHost(chat), Driver(chat, session), session


def test_a_turn_through_the_host(relayed):
    host, driver, session = relayed
    calls = [box(), call("export_image", ids=[add_box(session)]), call("set_fill", id="9:9", color="red")]
    host.replies += [Reply("Drawing. ", calls), Reply("Done.")]
    assert driver.ask() == "finished", driver.events
    request = host.received[-1]
    instructions, prompt, answer, results = request["messages"]
    assert [each["role"] for each in request["messages"]] == ["user", "user", "assistant", "user"]
    assert "UI designer" in instructions["content"][0]["text"] and "Draw a box" in prompt["content"][0]["text"]
    assert [each["id"] for each in answer["content"][1:]] == [each["id"] for each in results["content"]]
    assert base64.b64decode(results["content"][1]["content"][1]["data"]).startswith(b"\x89PNG")
    assert results["content"][2]["content"][0]["text"].startswith("Error: ")
    assert request["model"] == "first" and "read_file" in [each["name"] for each in request["tools"]]
    assert driver.last("usage")["estimated"] and driver.last("usage")["input_tokens"] > 1000
    assert driver.conversation.accept()["actor"] == "First Model" and names(session) == ["Old", "Box"]


def test_limits_errors_and_blind_models(relayed):
    host, driver, session = relayed
    look = Reply(calls=[call("export_image", ids=[add_box(session)])])
    host.replies += [look, look, Reply("Quota used up.", status=429)]
    assert driver.ask(model="blind") == "limit"
    assert driver.resume() == "error"
    assert driver.last("error") == {"type": "error", "kind": "rate_limit", "message": "Quota used up."}
    assert '"type": "image"' not in json.dumps(host.received)
    assert driver.ask(model="absent") == "error" and "first, blind" in driver.last("error")["message"]


def test_cancel_reaches_the_host(relayed):
    host, driver, _ = relayed
    host.replies.append(Reply("Hm", hang=True))
    driver.conversation.send("Draw")
    driver.until_said("Hm")
    driver.conversation.cancel()
    assert driver.ending() == "cancelled"
    assert host.received[-1] == {"type": "cancel", "request": host.received[0]["request"]}
    host.channel.receive({"type": "text", "request": host.received[0]["request"], "text": "Late"})
    assert driver.text == "Hm"


def test_a_host_that_goes_away(relayed):
    host, driver, _ = relayed
    host.replies.append(Reply("Hm", hang=True))
    driver.conversation.send("Draw")
    driver.until_said("Hm")
    host.channel.close()
    assert driver.ending() == "error" and driver.last("error")["kind"] == "connection"
    assert driver.resume() == "error" and driver.last("error")["kind"] == "unavailable"


def test_it_stands_in_for_claude_code(configured):
    chat, session = configured(backend="claude-code", model="sonnet")
    ScriptedHost(chat, Reply("Hello."))
    assert [each["id"] for each in chat.backends() if each["default"]] == ["vscode-lm"]
    driver = Driver(chat, session)
    assert driver.ask() == "finished"
    assert driver.last("start") == {"type": "start", "backend": "vscode-lm", "model": "first"}
    assert "Claude Code is unavailable" in driver.last("notice")["message"]
    ScriptedHost(chat, Reply("Hello."))
    assert driver.ask(model="blind") == "finished" and driver.last("start")["model"] == "blind"


@pytest.mark.parametrize(
    "message", [[], {"type": "txt"}, {"type": "text", "request": "r1"}, {"type": "models", "models": [1]}]
)
def test_a_malformed_message_is_refused(relayed, message):
    with pytest.raises(InvalidValueError, match="host's"):
        relayed[0].channel.receive(message)


def test_attached_pictures_reach_the_host_unless_its_model_is_blind(relayed):
    host, driver, _ = relayed
    for model, parts in (("first", ["text", "image"]), ("blind", ["text"])):
        host.replies.append(Reply("Done."))
        driver.ask(model=model, pictures=[photo(20)])
        assert [each["type"] for each in host.received[-1]["messages"][-1]["content"]] == parts
    assert "takes no pictures" in driver.last("notice")["message"]

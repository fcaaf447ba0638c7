"""One open page: checks its requests, runs each on the right thread, and posts the replies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ConfigDict, ValidationError, validate_call

from opencore import InvalidValueError, NotFoundError
from opencore.errors import show
from opencore.replies import error_text

JSON = dict[str, Any]
Post = Callable[[JSON], None]

_LONGEST_ERROR = 2000
_checked = validate_call(config=ConfigDict(allow_inf_nan=False))


class Route(NamedTuple):
    lane: str
    """Requests in one lane run in order. Lanes do not wait for each other, so drawing never holds up Cancel."""
    handler: Callable[..., Any]


def routes(**lanes: Mapping[str, Callable[..., Any]]) -> dict[str, Route]:
    """Routes by method, whose parameters are checked against each handler's annotations."""
    return {name: Route(lane, _checked(each)) for lane, named in lanes.items() for name, each in named.items()}


def methods(owner: object) -> dict[str, Callable[..., Any]]:
    """The public ones, by name."""
    return {name: getattr(owner, name) for name in vars(type(owner)) if not name.startswith("_")}


def invalid_request(error: ValidationError) -> InvalidValueError:
    faults = (f'"{".".join(map(str, each["loc"]))}": {each["msg"]}.' for each in error.errors()[:5])
    return InvalidValueError(f"Invalid request: {' '.join(faults)}")


class View:
    def __init__(self, post: Post, routes: Mapping[str, Route], on_close: Callable[[View], None]) -> None:
        self._post, self._routes, self._on_close = post, routes, on_close
        self._lanes = {lane: ThreadPoolExecutor(1, f"studio {lane}") for lane, _ in routes.values()}
        self._closed = False

    def post(self, message: JSON) -> None:
        if not self._closed:
            self._post(message)

    def receive(self, message: Any) -> None:
        """Take `{id, method, params}` from the page. The reply is `{type: "reply", id}` with `result` or `error`."""
        match message:
            case {"id": int() | str() as id, "method": str(method), "params": dict(params)}:
                if route := self._routes.get(method):
                    with suppress(RuntimeError):  # Closed meanwhile.
                        self._lanes[route.lane].submit(self._answer, id, route, params)
                else:
                    self._refuse(id, NotFoundError(f"There is no method {show(method)}. Reload the page."))
            case {"requests": list(requests)}:
                for request in requests:
                    self.receive(request)
            case _:
                self._refuse(None, InvalidValueError('A request is an object with "id", "method" and "params".'))

    def close(self) -> None:
        """Edits that are still queued are carried out, so that closing a page loses none."""
        self._closed = True
        self._on_close(self)
        for lane in self._lanes.values():
            lane.shutdown(wait=False)

    def wait(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown()

    def _answer(self, id: int | str, route: Route, params: JSON) -> None:
        try:
            self.post({"type": "reply", "id": id, "result": route.handler(**params)})
        except ValidationError as error:
            self._refuse(id, invalid_request(error))
        except Exception as error:
            self._refuse(id, error)

    def _refuse(self, id: int | str | None, error: Exception) -> None:
        failure = {"type": type(error).__name__, "message": error_text(error, _LONGEST_ERROR)}
        self.post({"type": "reply", "id": id, "error": failure})

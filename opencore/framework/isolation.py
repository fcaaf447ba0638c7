"""Lets pluggy call a hook in its own order, wrappers included, while one plugin's crash does not stop the others."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

import pluggy


class Outcome(NamedTuple):
    results: Any
    """What pluggy returned."""
    givers: dict[int, tuple[pluggy.HookImpl, object]]
    """Who gave each item, by the item's `id`. Holding the item keeps that id its own."""
    crashes: list[tuple[str, BaseException]]
    """Each with its plugin's name."""


_running: ContextVar[Outcome] = ContextVar("running")


def call_isolated(hook: pluggy.HookCaller, arguments: dict[str, Any]) -> Outcome:
    outcome = Outcome(None, {}, [])
    token = _running.set(outcome)
    try:
        return outcome._replace(results=hook(**arguments))
    finally:
        _running.reset(token)


def isolate(implementation: pluggy.HookImpl) -> None:
    """From now on, a crash of it counts as no result, and is told to `call_isolated`."""
    guard = _guarded_wrapper if implementation.wrapper or implementation.hookwrapper else _guarded
    if getattr(implementation.function, "__module__", "") != __name__:
        implementation.function = guard(implementation, implementation.function)  # type: ignore[misc]


def _crashed(implementation: pluggy.HookImpl, error: BaseException) -> None:
    if (outcome := _running.get(None)) is None:  # The hook's owner called it directly, and so gets the error.
        raise error
    outcome.crashes.append((implementation.plugin_name, error))


def _guarded(implementation: pluggy.HookImpl, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            result = function(*arguments)
            result = list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            _crashed(implementation, error)
            return None
        if outcome := _running.get(None):
            outcome.givers.update((id(item), (implementation, item)) for item in items_of(result))
        return result

    return call


def _guarded_wrapper(implementation: pluggy.HookImpl, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Generator[None, Any, Any]:
        wrapper = function(*arguments)
        try:
            next(wrapper)
        except (Exception, SystemExit) as error:
            _crashed(implementation, error)
            return (yield)
        results = yield
        try:
            wrapper.send(results)
        except StopIteration as end:
            return end.value
        except (Exception, SystemExit) as error:
            _crashed(implementation, error)
        return results

    return call


def items_of(result: Any) -> list[Any]:
    """A result as a list. A lone item counts as a list of one."""
    is_collection = hasattr(result, "__iter__") and not isinstance(result, str) and not hasattr(result, "_fields")
    return list(result) if is_collection else [] if result is None else [result]

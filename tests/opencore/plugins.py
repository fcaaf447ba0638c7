"""Workspaces with plugins that a test makes up."""

from types import SimpleNamespace

from opencore import Registry, Settings, Workspace, hookimpl


def plugin(**hooks):
    """Each keyword is a hook, without its prefix."""
    marked = {name: hook if hasattr(hook, "opencore_impl") else hookimpl(hook) for name, hook in hooks.items()}
    return SimpleNamespace(**{f"opencore_{name}": hook for name, hook in marked.items()})


def workspace_with(root, *tools, settings=None, **hooks):
    registry = Registry(settings or Settings(offline=True), {"own": plugin(tools=lambda: tools, **hooks)})
    return Workspace(root, registry=registry)


def draw(session, name, actor=None):
    with session.transaction(actor=actor) as figma:
        return figma.create_frame().set({"name": name}).id


def names(session):
    with session.read() as figma:
        return [each.name for each in figma.current_page.children]

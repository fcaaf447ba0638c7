"""Imports, and reads the outcome by name."""

import json

from opencore.document import is_alias, to_hex


def load(session, source, **options):
    return session.call(
        "import_tokens", {"source": source if isinstance(source, str) else json.dumps(source)} | options
    )


def variables(session):
    """`{collection: {variable: value, or values by mode}}`, with colours as hex and aliases as `→name`."""
    with session.read() as figma:

        def shown(value):
            if is_alias(value):
                return f"→{figma.variables.variable(value).name}"
            return to_hex(value) if isinstance(value, dict) else value

        def values(variable, collection):
            by_id = variable.values_by_mode_for_collection(collection)
            by_name = {mode["name"]: shown(by_id[mode["modeId"]]) for mode in collection.modes}
            return by_name if len(by_name) > 1 else by_name.popitem()[1]

        collections = figma.get_local_variable_collections()
        return {each.name: {v.name: values(v, each) for v in each.variables} for each in collections}


def style(session, name, *properties):
    with session.read() as figma:
        found = [figma.style(name).value(each) for each in properties]
    return found if len(found) > 1 else found[0]


def name_of(session, id):
    with session.read() as figma:
        return figma.variables.variable(id).name

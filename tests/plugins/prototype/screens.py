def screen(name, content="", props=""):
    return f'<Frame name="{name}" w={{200}} h={{300}} flex="col" bg="white" {props}>{content}</Frame>'


def render(session, *elements):
    return session.call("render", {"jsx": f"<>{''.join(elements)}</>"})


def id_of(session, name):
    with session.read() as figma:
        return figma.current_page.find_one(lambda node: node.name == name).id


def links(session, **arguments):
    """Each screen's links, without their ids."""
    return {
        each["name"]: [(link["name"], link["on"], link["action"], link.get("toName")) for link in each["links"]]
        for each in session.call("get_prototype", arguments).value["screens"]
    }

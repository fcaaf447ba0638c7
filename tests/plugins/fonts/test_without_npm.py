"""Google Fonts itself, played by a server on loopback."""

from tests.plugins.builtin.text.tiny_fonts import font_bytes

TEXT = '<Text font="Lora" italic size={10}>aaaa</Text>'


def serve(server, address, data):
    rule = f"@font-face {{ font-family: 'Lora'; font-style: italic; font-weight: 400; src: url({address}); }}"
    server.pages |= {"/css2": rule.encode(), "/lora": data}


def test_static_files_come_from_the_stylesheet(connect, server, tmp_path):
    serve(server, f"{server.url}/lora", font_bytes("Lora", "a", advance=1000))
    result = connect().new().call("render", {"jsx": TEXT})
    assert (result.value["width"], result.warnings) == (40, ())
    assert server.requests[0].startswith("/css2?family=Lora:ital,wght@0,400;")
    assert "OFL-1.1" in next(tmp_path.rglob("LICENSE.txt")).read_text()


def test_variable_files_do_too(connect, server):
    serve(server, f"{server.url}/lora", font_bytes("Lora", "a", flavor="woff2", instances={}))
    jsx = '<Text size={10} fontName={{family: "Lora", style: "Italic", variationSettings: {wght: 650}}}>aaaa</Text>'
    result = connect().new().call("render", {"jsx": jsx})
    assert (result.value["width"], result.warnings) == (30, ())
    assert server.requests[0] == "/css2?family=Lora:ital,wght@0,400..700;1,400..700"


def test_a_file_of_another_origin_is_not_asked_for(connect, server):
    serve(server, f"http://localhost:{server.server_port}/lora", font_bytes("Lora", "a"))
    assert "not one of its own" in connect().new().call("render", {"jsx": TEXT}).warnings[0]
    assert "/lora" not in server.requests

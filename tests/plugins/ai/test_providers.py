"""The real provider clients, over HTTP."""

import json
import logging
import re
import struct
from base64 import b64decode
from inspect import getsource
from itertools import pairwise
from typing import get_args

import pytest

from opencore_ai.catalogue import CATALOGUE
from opencore_ai.errors import ChatError
from opencore_ai.providers import KEY_VARIABLES, find_route
from tests.plugins.ai.driving import KEY, Driver, add_box, box, names
from tests.plugins.ai.servers import AnthropicServer, GoogleServer, OpenAIServer, Reply, ResponsesServer, call

CLIENTS = {
    "compatible": (OpenAIServer, "scripted", "OPENCORE_SERVER_API_KEY"),
    "openrouter": (OpenAIServer, "openrouter:anthropic/claude-sonnet-4.6", "OPENROUTER_API_KEY"),
    "deepseek": (OpenAIServer, "deepseek:deepseek-flash", "DEEPSEEK_API_KEY"),
    "openai": (ResponsesServer, "openai:gpt-scripted", "OPENAI_API_KEY"),
    "anthropic": (AnthropicServer, "anthropic:claude-sonnet-4-6", "ANTHROPIC_API_KEY"),
    "google": (GoogleServer, "google:gemini-3-flash-preview", "GEMINI_API_KEY"),
}


@pytest.fixture(params=CLIENTS)
def client(request, registry, session, monkeypatch):
    kind, model, variable = CLIENTS[request.param]
    monkeypatch.setenv(variable, KEY)
    with kind() as server:
        driver = Driver(registry.service("chat"), session, model=model, base_url=server.url)
        yield server, driver
        driver.conversation.close()


def test_split_and_parallel_calls_run_in_order(client, session):
    server, driver = client
    server.replies += [Reply("Two boxes, coming up. ", [box("Café ☕"), box("Second", 50)]), Reply("They are there.")]
    assert driver.ask() == "finished", driver.events
    assert driver.text == "Two boxes, coming up. They are there."
    assert len(driver.all("text")) > 2
    assert names(driver.conversation.draft) == ["Café ☕", "Second"]
    assert [json.loads(each)["name"] for each in server.results()] == ["Café ☕", "Second"]
    assert driver.last("usage").items() >= {"input_tokens": 200, "output_tokens": 40, "estimated": False}.items()
    assert "UI designer" in json.dumps(server.requests[0])
    assert KEY in str(server.headers[0])
    assert names(session) == []


@pytest.mark.parametrize("client", [name for name in CLIENTS if name != "google"], indirect=True)
def test_mistakes_go_back_to_the_model(client):
    server, driver = client
    mistakes = [("create_shape", '{"type": "RECT'), call("set_fill", id="9:9", color="red"), call("set_fil")]
    server.replies += [Reply(calls=mistakes), Reply(calls=[box()]), Reply("Mended.")]
    assert driver.ask() == "finished", driver.events
    malformed, missing, unknown, _ = server.results()
    assert "not valid JSON" in malformed and "not found" in missing and "Did you mean" in unknown
    assert [each["ok"] for each in driver.all("tool_result")] == [False, False, False, True]
    assert names(driver.conversation.draft) == ["Box"]


def test_a_screenshot_reaches_a_model_that_can_see(client, session):
    server, driver = client
    server.replies += [Reply(calls=[call("export_image", ids=[add_box(session)])]), Reply("Seen.")]
    assert driver.ask() == "finished", driver.events
    assert server.image_count() == 1


def test_a_model_known_to_be_blind_gets_no_screenshot(driver, server, session):
    server.replies += [Reply(calls=[call("export_image", ids=[add_box(session)])]), Reply("Fine.")]
    assert driver.ask(model="deepseek/deepseek-v4-pro") == "finished"
    assert server.image_count() == 0 and "cannot see pictures" in server.results()[0]


def test_a_rate_limit_can_be_waited_out(client):
    server, driver = client
    server.replies += [Reply(calls=[box()]), Reply("Slow down", status=429)]
    assert driver.ask() == "error"
    assert driver.last("error")["kind"] == "rate_limit"
    server.replies[:] = [Reply("Done.")]
    assert driver.resume() == "finished"
    assert names(driver.conversation.draft) == ["Box"]


def test_a_wrong_key_is_named_but_never_shown(client, caplog):
    server, driver = client
    caplog.set_level(logging.INFO)
    server.replies.append(Reply(f"Incorrect key {KEY[:14]}***, that is {KEY}", status=401))
    assert driver.ask() == "error"
    assert driver.last("error")["kind"] == "auth"
    assert "_API_KEY" in driver.last("error")["message"]
    server.replies[:] = [Reply(f"Bad request from {KEY}", status=400)]
    assert driver.resume() == "error"
    assert "Bad request from [key]" in driver.last("error")["message"]
    assert KEY[:14] not in json.dumps(driver.events) + caplog.text


@pytest.mark.parametrize("how", ["abruptly", "quietly"])
def test_a_cut_stream_runs_none_of_its_calls(client, how):
    server, driver = client
    server.replies += [Reply("Here is", [box()], cut=how), Reply("Again.")]
    assert driver.ask() == "error"
    assert driver.last("error")["kind"] == "connection", driver.events
    assert driver.conversation.proposal is None
    assert driver.resume() == "finished"


@pytest.mark.parametrize(
    ("type", "body"),
    [
        ("text/html", "<!doctype html>\n<p>Sign in</p>"),
        ("application/json", '{"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}'),
    ],
)
def test_a_reply_that_is_no_stream_is_called_that(client, type, body):
    server, driver = client
    server.replies += [Reply(body, type=f"{type}; charset=utf-8")]
    assert driver.ask() == "error"
    assert driver.last("error")["kind"] == "provider"
    assert f"replied with {type}, not the expected stream" in driver.last("error")["message"]


def test_a_base_url_gets_no_suggested_model(registry, session, server, configured):
    driver = Driver(registry.service("chat"), session, base_url=server.url)
    assert (driver.ask(), server.requests) == ("error", [])
    assert "Give --model" in driver.last("error")["message"]
    assert configured(model="")[0].models() == []


def test_cancel_does_not_wait_for_the_stream(client):
    server, driver = client
    server.replies += [Reply("Thinking about it", hang=True)]
    driver.conversation.send("Draw")
    driver.until_said("Thinking")
    driver.conversation.cancel()
    assert driver.ending() == "cancelled"


def test_a_server_that_hangs_up_at_once(registry, session):
    with OpenAIServer() as server:
        server._answer = lambda handler: setattr(handler, "close_connection", True)
        driver = Driver(registry.service("chat"), session, model="m", base_url=server.url.replace("//", "//me:secret@"))
        assert driver.ask() == "error"
    assert driver.last("error")["kind"] == "connection"
    assert "127.0.0.1" in driver.last("error")["message"] and "secret" not in json.dumps(driver.events)


@pytest.mark.parametrize("name", CLIENTS)
def test_a_server_gets_its_own_key_and_nothing_of_another(registry, session, monkeypatch, name):
    kind, model, own = CLIENTS[name]
    openai_only = {"OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_GATEWAY"}
    for variable in {*KEY_VARIABLES, *openai_only, "ANTHROPIC_AUTH_TOKEN", "OPENAI_ADMIN_KEY"} - {"GOOGLE_API_KEY"}:
        monkeypatch.setenv(variable, f"fake-{variable}")
    replaced = "" if name == "openai" else "\nAuthorization: Bearer fake-OPENAI_GATEWAY"
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway: fake-OPENAI_GATEWAY{replaced}")
    with kind([Reply("Hello.")]) as server:
        assert Driver(registry.service("chat"), session, model=model, base_url=server.url).ask() == "finished"
    assert set(re.findall(r"fake-(\w+)", str(server.headers[0]))) == {own, *(openai_only if name == "openai" else ())}


@pytest.mark.parametrize("model", ["scripted", "anthropic/claude-sonnet-4.6", "gpt-4.1", "openrouter:a/b"])
def test_a_server_without_a_key_gets_no_other(driver, server, monkeypatch, model):
    for variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(variable, KEY)
    server.replies.append(Reply("Who are you?", status=401))
    assert driver.ask(model=model) == "error"
    assert server.headers and KEY not in str(server.headers[0]), driver.events
    assert re.search(r"Set (OPENCORE_SERVER|OPENROUTER)_API_KEY", driver.last("error")["message"])


def test_a_model_that_needs_openais_own_api_says_how_to_ask_for_it(driver):
    assert driver.ask(model="gpt-5.6-sol") == "error"
    assert "write openai:gpt-5.6-sol" in driver.last("error")["message"]


def test_a_denied_request_keeps_the_providers_reason(client):
    server, driver = client
    server.replies.append(Reply("This model is not available in your region", status=403))
    assert driver.ask() == "error"
    assert "not available in your region" in driver.last("error")["message"]


def test_an_overloaded_provider_is_asked_again(client):
    server, driver = client
    server.replies += [Reply("The model is overloaded.", status=503, once=True), Reply("Here.")]
    assert (driver.ask(), driver.text) == ("finished", "Here.")


@pytest.mark.parametrize(
    ("client", "finish"),
    [("compatible", "length"), ("anthropic", "max_tokens"), ("openai", "max_output_tokens")],
    indirect=["client"],
)
def test_a_model_whose_call_is_cut_off_is_told_to_send_less(client, finish):
    server, driver = client
    cut = ("render", '{"jsx": "<Frame><Text>long long')
    server.replies += [Reply(calls=[box("Whole"), cut], finish=finish), Reply(calls=[box("Less")]), Reply("Done.")]
    assert driver.ask() == "finished", driver.events
    assert "output limit" in server.results()[1] and "Send less" in server.results()[1]
    assert names(driver.conversation.draft) == ["Whole", "Less"]
    server.replies += [Reply(calls=[cut], finish=finish)] * 5
    assert (driver.ask(), len(server.replies)) == ("error", 2)
    assert "output limit 3 times" in driver.last("error")["message"]


@pytest.mark.parametrize("client", ["google"], indirect=True)
def test_a_malformed_call_is_no_success(client):
    server, driver = client
    malformed = Reply(finish="MALFORMED_FUNCTION_CALL")
    server.replies += [Reply(calls=[box()]), malformed, Reply(calls=[box("Mended")]), *[malformed] * 3]
    assert driver.ask() == "error"
    assert "was malformed" in json.dumps(server.requests[2]["contents"][-1])
    assert "malformed tool call 3 times" in driver.last("error")["message"]
    server.replies.append(Reply("Done."))
    assert driver.resume() == "finished"
    assert names(driver.conversation.draft) == ["Box", "Mended"]


def test_silence_is_reported_and_then_ends_the_turn(configured, server):
    driver = Driver(*configured(chat={"silence_seconds": 2}))
    server.replies += [Reply(calls=[box()], pings=25), Reply(hang=True)]
    assert driver.ask() == "error"
    assert names(driver.conversation.draft) == ["Box"]
    assert "Still waiting" in driver.last("notice")["message"]
    assert "sent nothing for 2 seconds" in driver.last("error")["message"] and driver.conversation.can_resume


@pytest.mark.parametrize(
    ("status", "said", "ending", "pictures_later"),
    [
        (400, "This model does not support image input", "finished", 0),
        (404, "No endpoints found that support image input", "finished", 0),
        (400, "unknown variant `image_url`, expected `text`", "finished", 0),
        (400, "At least one of the image dimensions exceed max allowed size: 8000 pixels", "finished", 1),
        (400, "Unsupported image format", "finished", 1),
        (400, "Unsupported keyword in the schema of export_image", "error", 2),
        (404, "The image of this deployment is missing", "error", 2),
    ],
)
def test_only_a_model_that_takes_no_pictures_loses_them_for_good(
    driver, server, session, status, said, ending, pictures_later
):
    look = Reply(calls=[call("export_image", ids=[add_box(session)])])
    server.replies += [look, Reply(said, status=status, once=True), Reply("Fine.")]
    assert driver.ask() == ending
    server.replies[:] = [look, Reply("Seen.")]
    assert driver.ask("Look again") == "finished"
    assert server.image_count() == pictures_later


def test_a_screenshot_from_a_script_is_capped(driver, server, session):
    pytest.importorskip("opencore_figma_tools")
    session.call("render", {"jsx": '<Frame w={100} h={4200} bg="#eee" />'})
    code = "await figma.currentPage.children[0].screenshot({scale: 2})"
    server.replies += [Reply(calls=[call("use_figma", description="Look", code=code)]), Reply("Seen.")]
    assert driver.ask() == "finished"
    header = b64decode(re.search(r"base64,([^\"]{32})", json.dumps(server.requests[-1]))[1])
    assert struct.unpack(">II", header[16:24])[1] == 4096


def test_the_history_is_rewritten_rarely(registry, session, server):
    driver = Driver(registry.service("chat"), session, model="scripted", base_url=server.url, max_steps=30)
    server.replies += [*[Reply(calls=[call("export_image", ids=[add_box(session)])])] * 20, Reply("Done.")]
    assert driver.ask() == "finished"
    sent = [each["messages"] for each in server.requests]
    assert [at for at, (one, next) in enumerate(pairwise(sent), 1) if next[: len(one)] != one] == [13]
    assert json.dumps(sent[13]).count("data:image/") == 2


def test_direct_ids_are_those_that_the_installed_clients_know():
    from anthropic.types import Model
    from pydantic_ai.models import known_model_names
    from pydantic_ai.profiles import google, openai
    from pydantic_ai.providers import infer_provider_class

    direct = [(id.partition("/")[0], entry.own_id) for id, entry in CATALOGUE.items() if entry.own_id]
    for maker, default in dict(reversed(direct)).items():
        assert f"{maker}:{default}" in known_model_names()
        assert not infer_provider_class(maker).model_profile(default).get("deprecation")
    # That list has only the latest. Of the older ones, each library still names these.
    older = [*get_args(get_args(Model)[0]), *re.findall(r"'([\w.-]+)'", getsource(google) + getsource(openai))]
    assert [id for maker, id in direct if f"{maker}:{id}" not in known_model_names() and id not in older] == []


@pytest.mark.parametrize(
    ("model", "keys", "expected"),
    [
        ("anthropic/claude-sonnet-4.6", "ANTHROPIC OPENROUTER", ("anthropic", "claude-sonnet-4-6")),
        ("anthropic/claude-sonnet-4.6", "OPENROUTER", ("openrouter", "anthropic/claude-sonnet-4.6")),
        ("qwen/qwen3-coder:free", "OPENROUTER", ("openrouter", "qwen/qwen3-coder:free")),
        ("google/gemini-3-flash-preview", "GEMINI", ("google", "gemini-3-flash-preview")),
        ("deepseek/deepseek-v3.2", "DEEPSEEK OPENROUTER", ("openrouter", "deepseek/deepseek-v3.2")),
        ("deepseek/deepseek-v4-pro", "DEEPSEEK OPENROUTER", ("deepseek", "deepseek-v4-pro")),
        ("gpt-4.1", "OPENAI OPENROUTER", ("openai", "gpt-4.1")),
        ("openrouter:openai/gpt-5.3-codex", "OPENAI OPENROUTER", ("openrouter", "openai/gpt-5.3-codex")),
    ],
)
def test_routes(monkeypatch, model, keys, expected):
    for name in keys.split():
        monkeypatch.setenv(f"{name}_API_KEY", KEY + "\n")
    route = find_route(model)
    assert (route.provider.id, route.model, route.provider.key) == (*expected, KEY)


@pytest.mark.parametrize(
    ("model", "url", "message"),
    [
        ("anthropic/claude-opus-4.6", "", "Set ANTHROPIC_API_KEY or OPENROUTER_API_KEY"),
        ("llama3:8b", "", "Cannot tell who serves"),
        ("m", "localhost:11434", "must be an http or https URL"),
        ("deepseek-flash", "", "characters that no key has"),
    ],
)
def test_what_stops_a_route(monkeypatch, model, url, message):
    monkeypatch.setenv("DEEPSEEK_API_KEY", f"“{KEY}”")
    with pytest.raises(ChatError, match=message):
        find_route(model, url)


def test_the_default_model_is_the_first_with_a_key(registry, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", KEY)
    models = registry.service("chat").models()
    assert len(models) == 10 and KEY not in json.dumps(models)
    assert [each["name"] for each in models if each["available"]] == ["Gemini 3.1 Pro", "Gemini 3 Flash"]
    assert [each["name"] for each in models if each["default"]] == ["Gemini 3.1 Pro"]

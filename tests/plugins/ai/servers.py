"""Loopback servers that stream scripted replies in the providers' own formats.

with OpenAIServer([Reply("Here.", [call("render", jsx="<Frame />")]), Reply("Done.")]) as server:
    ...  # Use server.url as the base URL. server.requests holds the bodies that came.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments as text, which may be malformed."""
    status: int = 200
    """With another status, `text` is the error's message, and the reply stays for the client's retries."""
    hang: bool = False
    """Send the content, and then nothing until the server closes."""
    cut: str = ""
    """Stop before the end: `abruptly`, inside the HTTP body, or `quietly`, with a well-formed one."""
    once: bool = False
    """An error that the next request does not get."""
    type: str = ""
    """Send `text` as the whole body, with this content type."""
    finish: str = ""
    """The provider's own word for why the answer ended, where it is not the usual one."""
    pings: int = 0
    """Keep-alives before the content, a tenth of a second apart."""


def call(tool, /, **arguments):
    return tool, json.dumps(arguments)


def pieces(text, size=7):
    return [text[at : at + size] for at in range(0, len(text), size)]


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class ScriptedServer:
    prefix = ""

    def __init__(self, replies=()):
        self.replies = list(replies)
        """Each is a `Reply`, or a function from the request's body to one."""
        self.requests, self.headers = [], []
        self._closing = threading.Event()
        owner = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                try:
                    owner._answer(self)
                except ConnectionError:
                    self.close_connection = True

            def log_message(self, *arguments):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}{self.prefix}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, handler):
        body = json.loads(handler.rfile.read(int(handler.headers["content-length"])))
        self.requests.append(body)
        self.headers.append(handler.headers)
        reply = self.replies[0] if self.replies else Reply("The script has no more replies.", status=400)
        reply = reply(body) if callable(reply) else reply
        if reply.status == 200 or reply.once:
            self.replies.pop(0)
        handler.send_response(reply.status)
        handler.send_header("connection", "close")
        if reply.type:
            handler.send_header("content-type", reply.type)
            handler.end_headers()
            handler.wfile.write(reply.text.encode())
            return
        if reply.status != 200:
            data = json.dumps({"type": "error", "error": {"code": reply.status, "message": reply.text}}).encode()
            handler.send_header("content-type", "application/json")
            handler.send_header("content-length", str(len(data)))
            handler.send_header("retry-after-ms", "1")
            handler.end_headers()
            handler.wfile.write(data)
            return
        handler.send_header("content-type", "text/event-stream")
        handler.send_header("transfer-encoding", "chunked")
        handler.end_headers()
        for _ in range(reply.pings):
            handler.wfile.write(b"8\r\n: ping\n\n\r\n")
            self._closing.wait(0.1)
        content, ending = self._events(reply, f"call_{len(self.requests)}_")
        for event in content if reply.hang or reply.cut else content + ending:
            name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            data = f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            handler.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
        if reply.hang:
            self._closing.wait()
        elif reply.cut != "abruptly":
            handler.wfile.write(b"0\r\n\r\n")


class OpenAIServer(ScriptedServer):
    """Chat completions. The pieces of parallel calls are interleaved."""

    prefix = "/v1"

    def _events(self, reply, id):
        def chunk(delta, finish=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            head = {"id": "chat", "object": "chat.completion.chunk", "created": 1, "model": "m", "provider": "Test"}
            return head | {"choices": [choice]}

        content = [chunk({"role": "assistant"}), *(chunk({"content": each}) for each in pieces(reply.text))]
        split = []
        for index, (name, arguments) in enumerate(reply.calls):
            opening = {"index": index, "id": f"{id}{index}", "type": "function", "function": {"name": name}}
            content.append(chunk({"tool_calls": [opening]}))
            split += [(at, index, each) for at, each in enumerate(pieces(arguments, max(7, len(arguments) // 8)))]
        content += [chunk({"tool_calls": [{"index": i, "function": {"arguments": a}}]}) for _, i, a in sorted(split)]
        usage = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}}
        return content, [
            chunk({}, reply.finish or ("tool_calls" if reply.calls else "stop")),
            chunk({}) | usage,
            "[DONE]",
        ]

    def results(self):
        """The tool results in the latest request, as text."""
        return [_text(each["content"]) for each in self.requests[-1]["messages"] if each["role"] == "tool"]

    def image_count(self):
        return json.dumps(self.requests[-1]).count("data:image/")


class AnthropicServer(ScriptedServer):
    def _events(self, reply, id):
        message = {"id": "msg", "type": "message", "role": "assistant", "model": "m", "content": []}
        content = [{"type": "message_start", "message": message | {"usage": {"input_tokens": 100, "output_tokens": 1}}}]
        blocks = [({"type": "text", "text": ""}, "text_delta", "text", reply.text)] if reply.text else []
        for index, (name, arguments) in enumerate(reply.calls):
            block = {"type": "tool_use", "id": f"{id}{index}", "name": name, "input": {}}
            blocks.append((block, "input_json_delta", "partial_json", arguments))
        for index, (block, kind, key, text) in enumerate(blocks):
            content.append({"type": "content_block_start", "index": index, "content_block": block})
            for each in pieces(text):
                content.append({"type": "content_block_delta", "index": index, "delta": {"type": kind, key: each}})
            content.append({"type": "content_block_stop", "index": index})
        stop = {"stop_reason": reply.finish or ("tool_use" if reply.calls else "end_turn")}
        ending = [{"type": "message_delta", "delta": stop, "usage": {"output_tokens": 20}}, {"type": "message_stop"}]
        return content, ending

    def results(self):
        blocks = [block for each in self.requests[-1]["messages"] for block in each["content"]]
        return [_text(block["content"]) for block in blocks if block["type"] == "tool_result"]

    def image_count(self):
        return json.dumps(self.requests[-1]).count('"media_type": "image/')


class ResponsesServer(ScriptedServer):
    """OpenAI's Responses API."""

    prefix = "/v1"

    def _events(self, reply, id):
        response = {"id": "resp", "object": "response", "created_at": 1, "model": "m", "output": []}
        content = [{"type": "response.created", "response": response | {"status": "in_progress"}}]
        for each in pieces(reply.text):
            where = {"item_id": "msg", "output_index": 0, "content_index": 0, "logprobs": []}
            content.append({"type": "response.output_text.delta", "delta": each, **where})
        for index, (name, arguments) in enumerate(reply.calls, 1):
            item = {"type": "function_call", "id": f"fc_{id}{index}", "call_id": f"{id}{index}", "name": name}
            content.append(
                {"type": "response.output_item.added", "output_index": index, "item": item | {"arguments": ""}}
            )
            where = {"item_id": item["id"], "output_index": index}
            content += [
                {"type": "response.function_call_arguments.delta", "delta": a, **where} for a in pieces(arguments)
            ]
        usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
        status = "incomplete" if reply.finish else "completed"
        response |= {"status": status, "usage": usage, "incomplete_details": {"reason": reply.finish or None}}
        return content, [{"type": f"response.{status}", "response": response}]

    def results(self):
        outputs = [each["output"] for each in self.requests[-1]["input"] if each.get("type") == "function_call_output"]
        return [each if isinstance(each, str) else json.dumps(each) for each in outputs]

    image_count = OpenAIServer.image_count


class GoogleServer(ScriptedServer):
    """Gemini, which sends each call whole."""

    def _events(self, reply, id):
        def chunk(part, **more):
            return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}], "modelVersion": "m"}

        content = [chunk({"text": each}) for each in pieces(reply.text)]
        content += [chunk({"functionCall": {"name": name, "args": json.loads(text)}}) for name, text in reply.calls]
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120}
        return content, [chunk({"text": ""}, finishReason=reply.finish or "STOP") | {"usageMetadata": usage}]

    def results(self):
        parts = [part for each in self.requests[-1]["contents"] for part in each["parts"]]
        responses = [part["functionResponse"]["response"] for part in parts if "functionResponse" in part]
        return [str(next(iter(each.values()))) for each in responses]

    def image_count(self):
        return json.dumps(self.requests[-1]).count('"image/png"')

import asyncio

import pytest

from opencore import Limits, OpenCoreError
from opencore.serving import LocalGuard, listen

GOOD = {"host": "127.0.0.1:4000", "authorization": "Bearer secret"}


@pytest.mark.parametrize(
    ("headers", "query", "status"),
    [
        ({}, "", None),
        ({"host": "LOCALHOST:4000", "origin": "http://localhost:4000"}, "", None),
        ({"authorization": ""}, "token=secret", None),
        ({"authorization": ""}, "", 401),
        ({"authorization": "Bearer sécret"}, "", 401),
        ({"host": "site.example:4000"}, "", 403),
        ({"origin": "http://127.0.0.1:4001"}, "", 403),
        ({"origin": "null"}, "", 403),
        ({"content-length": str(64 << 20)}, "", None),
        ({"content-length": str((64 << 20) + 1)}, "", 413),
    ],
)
def test_the_guard(headers, query, status):
    refusal = LocalGuard(4000, "secret").refusal(GOOD | headers, query)
    assert (refusal and refusal[0]) == status


def test_it_listens_on_loopback_and_names_a_busy_port():
    with listen() as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(OpenCoreError, match=f"Cannot listen on port {port}"):
            listen(port)


@pytest.mark.parametrize(("chunks", "status"), [(2, 200), (50, 413)])
def test_a_body_in_chunks_is_counted(chunks, status):
    coming, sent = [{"type": "http.request", "body": b"x" * 50, "more_body": True}] * chunks, []

    async def receive():
        return coming.pop() if coming else {"type": "http.request"}

    async def send(message):
        sent.append(message)

    async def app(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 200})

    scope = {"type": "http", "headers": [(name.encode(), value.encode()) for name, value in GOOD.items()]}
    asyncio.run(LocalGuard(4000, "secret", Limits(request_bytes=100)).protect(app)(scope, receive, send))
    assert [message["status"] for message in sent if "status" in message] == [status]
    assert len(coming) == max(0, chunks - 3)

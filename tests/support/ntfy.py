"""A real ntfy on loopback, with no upstream, and a stand-in for one that fails."""

import asyncio
import json
import os
import shutil
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.support.processes import PATIENCE, free_port, wait_until


@contextmanager
def real_ntfy(folder, port=None, **variables):
    """Gives its URL."""
    if not shutil.which("ntfy") and not os.environ.get("REQUIRE_NTFY"):
        pytest.skip("needs the ntfy server on the PATH; conda-forge has it")
    address, config = f"127.0.0.1:{port or free_port()}", folder / "ntfy.yml"
    config.write_text("visitor-request-limit-burst: 100000")
    environment = {**variables, "NTFY_LISTEN_HTTP": address, "NTFY_UPSTREAM_BASE_URL": ""}
    command = [shutil.which("ntfy") or "ntfy", "serve", "--config", config]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: _answers(f"http://{address}/v1/health"))
            yield f"http://{address}"
        finally:
            process.kill()


def messages_at(url):
    """All that a phone which subscribed there has been sent."""
    return [json.loads(line) for line in _get(f"{url}/json?poll=1").splitlines()]


def _answers(url):
    with suppress(OSError):
        return b"true" in _get(url)


def _get(url):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        connection.request("GET", "/" + url.split("/", 3)[3])
        return connection.getresponse().read()


class StandIn:
    """Notes each post, and gives its `answer` once `may_answer` is set."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.heads, self.posts = [], []
        self.answer = "200 OK"
        self.may_answer = asyncio.Event()
        self.may_answer.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.may_answer.set()
        self._server.close()

    async def _serve(self, reader, writer):
        with closing(writer):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(head.partition("Content-Length: ")[2].split()[0]))
            self.heads.append(head)
            self.posts.append(json.loads(body))
            await self.may_answer.wait()
            writer.write(f"HTTP/1.1 {self.answer}\r\nContent-Length: 0\r\n\r\n".encode())

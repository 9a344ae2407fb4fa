"""A real WebKit, the engine of every browser on an iPhone, that can reach nothing but this machine."""

import asyncio
import json
import os
import shutil
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from http.client import HTTPConnection
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tools.browser import LAN_NAMES

PATIENCE = 60
SIZE = (447, 840)  # its window can be no narrower
SETTINGS = {
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
}


def has_webkit() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


class Window:
    """The few commands of WebDriver that a player needs."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._session = "/session"

    async def start(self, proxy_port: int) -> None:
        options = {"args": ["--automation", f"--proxy=socks5://127.0.0.1:{proxy_port}"]}
        started = await self.ask("", {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}})
        self._session += f"/{started['sessionId']}"
        bars = await self.run("outerHeight - innerHeight")
        await self.ask("/window/rect", {"width": SIZE[0], "height": SIZE[1] + bars})

    async def ask(self, path: str, body: object = None) -> Any:
        def exchange() -> Any:
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as driver:
                method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
                driver.request(method, self._session + path, text)
                response = driver.getresponse()
                value = json.load(response)["value"]
            if response.status != 200:
                raise RuntimeError(f"WebKit refused {path} {body}: {value}")
            return value

        return await asyncio.to_thread(exchange)

    async def run(self, expression: str) -> Any:
        return await self.ask("/execute/sync", {"script": f"return ({expression})", "args": []})

    async def until(self, expression: str) -> Any:
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (value := await self.run(expression)):
            if asyncio.get_running_loop().time() > deadline:
                text = await self.run("document.body.innerText")
                raise TimeoutError(f"waited in vain for {expression}, looking at:\n{text}")
            await asyncio.sleep(0.05)
        return value

    async def find(self, selector: str) -> str:
        """Waits until it is on show, and gives its path."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        (element,) = (await self.until(f"{every}.find((each) => each.getClientRects().length)")).values()
        return f"/element/{element}"

    async def click(self, selector: str) -> None:
        await self.ask(f"{await self.find(selector + ':enabled')}/click", {})

    async def type(self, selector: str, text: str) -> None:
        await self.ask(f"{await self.find(selector)}/value", {"text": text})

    async def play(self, kind: str, room: str | None = None) -> None:
        """Two presses, as in Chromium."""
        await self.find("#prompt:not([data-sending])")
        if kind not in ("start", "answer", "retreat"):
            await self.click(f".action[value={kind}]:not([aria-disabled=true])")
        if room:
            await self.click(f".room[value={room}][data-offered={kind}]")
        if kind in ("start", "answer", "retreat") or not room:
            await self.click("#confirm")


@asynccontextmanager
async def webkit() -> AsyncIterator[Window]:
    """On a screen of its own, and with a home of its own."""
    async with AsyncExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        env = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", **SETTINGS}
        proxy = await stack.enter_async_context(await asyncio.start_server(_proxy, "127.0.0.1", 0))
        xvfb = "Xvfb -displayfd 1 -screen 0 600x1000x24 -nolisten tcp"
        screen = await stack.enter_async_context(_running(xvfb, env))
        env["DISPLAY"] = f":{int(await screen.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        await stack.enter_async_context(_running(f"WebKitWebDriver --host=127.0.0.1 --port={port}", env))
        window = Window(port)
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(ConnectionRefusedError):
                    await window.start(proxy.sockets[0].getsockname()[1])
                    break
                await asyncio.sleep(0.05)
        yield window


@asynccontextmanager
async def _running(command: str, env: dict[str, str]) -> AsyncIterator[asyncio.StreamReader]:
    """Gives the program's output. At the end it is stopped, with all that it has started."""
    process = await asyncio.create_subprocess_exec(*command.split(), env=env, stdout=asyncio.subprocess.PIPE)
    family = psutil.Process(process.pid)
    assert process.stdout
    try:
        yield process.stdout
    finally:
        with suppress(psutil.NoSuchProcess):
            for child in family.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            family.terminate()  # so that Xvfb removes its socket
        await process.wait()


async def _proxy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """SOCKS 5, the browser's only way out. It leads the LAN's names to loopback, and refuses the rest."""
    with closing(writer), suppress(OSError, EOFError, asyncio.CancelledError):
        _, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\5\0")
        *_, kind, length = await reader.readexactly(5)
        if kind != 3 or (await reader.readexactly(length)).decode() not in LAN_NAMES:
            return
        port = int.from_bytes(await reader.readexactly(2))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(_pump(reader, far_writer), _pump(far_reader, writer))


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer):
        while data := await reader.read(65536):
            writer.write(data)

"""A real Chromium that can reach nothing but this machine, and the presses that a player makes in it."""

import shutil
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Locator, Page, async_playwright

# `localhost` counts as secure, and would hide all that plain http lacks.
LAN_NAMES = ("den.local", "den")
PUBLIC_NAME = "noir.example"

PHONE: Mapping[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
}
LAPTOP: Mapping[str, Any] = {"viewport": {"width": 1280, "height": 720}}


def find_chromium() -> str | None:
    return next(
        filter(
            None,
            map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")),
        ),
        None,
    )


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    rules = [f"MAP {name} 127.0.0.1" for name in (*LAN_NAMES, PUBLIC_NAME)]
    rules += ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    flags = [
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",
        f"--host-resolver-rules={','.join(rules)}",
    ]
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=find_chromium(), args=flags) as browser,
    ):
        yield browser


def room_button(page: Page, room: str) -> Locator:
    return page.locator(f".room[value={room}]")


def action_button(page: Page, kind: str) -> Locator:
    return page.locator(f".action[value={kind}]")


async def play(page: Page, kind: str, room: str | None = None) -> None:
    """Two presses, in any language. Each waits until the page offers it."""
    await page.locator("#prompt[data-sending]").wait_for(state="detached")
    if kind in ("start", "answer", "retreat"):
        await page.locator(f".room[value={room}][data-offered={kind}]").click()
    else:
        await action_button(page, kind).click()
        if room:
            return await room_button(page, room).click()
    await page.locator("#confirm").click()

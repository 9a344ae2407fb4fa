"""Posts to an ntfy server. It follows no redirect, and takes no proxy from the environment."""

import asyncio
import base64
import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from revolver_shared.address import Address

PATIENCE = 10  # seconds
POSTS_AT_ONCE = 8

# Apart from the default pool, so that a slow ntfy never delays the loading of a game.
_threads = ThreadPoolExecutor(POSTS_AT_ONCE, "ntfy")


class Notice(NamedTuple):
    """One message, in ntfy's own words."""

    topic: str
    sequence_id: str  # a message that comes twice with the same one is shown once
    title: str
    message: str
    click: str


class NotPosted(Exception):
    """Its text is fit for the log."""


class Ntfy:
    """An ntfy server. Its `url` may hold a user and a password, which no player is told."""

    def __init__(self, url: str, public_url: str | None) -> None:
        self._address = Address.parse(url)
        self._public = Address.parse(public_url) if public_url else self._address
        self._headers = {"Content-Type": "application/json"}
        if sign_in := urlsplit(url.strip()).netloc.rpartition("@")[0]:
            self._headers["Authorization"] = f"Basic {base64.b64encode(unquote_to_bytes(sign_in)).decode()}"

    def url_of(self, topic: str) -> str:
        return self._public.page + topic

    async def post(self, notice: Notice) -> None:
        try:
            posting = asyncio.get_running_loop().run_in_executor(_threads, self._post, notice)
            status = await asyncio.wait_for(posting, 2 * PATIENCE)
        except (OSError, UnicodeError, http.client.HTTPException) as error:
            raise NotPosted(getattr(error, "strerror", None) or type(error).__name__) from None
        if not 200 <= status < 300:
            raise NotPosted(f"HTTP {status}")

    def _post(self, notice: Notice) -> int:
        address = self._address
        kind = http.client.HTTPSConnection if address.is_secure else http.client.HTTPConnection
        with closing(kind(address.host, address.port, timeout=PATIENCE)) as connection:
            body = json.dumps(notice._asdict(), ensure_ascii=False).encode()
            connection.request("POST", f"{address.prefix}/", body, self._headers)
            return connection.getresponse().status

"""What a browser can fetch, and which pages may connect."""

import asyncio
import base64
import gzip
import hashlib
import json
import re
from http.client import HTTPConnection
from pathlib import Path

import pytest

import revolver_web
from revolver_server.net.origins import Origins
from revolver_shared.address import Address
from revolver_shared.qr import qr_code
from revolver_web.site import site


async def fetch(wire, path, method="GET", **headers):
    def ask():
        connection = HTTPConnection("127.0.0.1", wire.port)
        connection.request(method, path, headers={name.replace("_", "-"): v for name, v in headers.items()})
        with connection.getresponse() as response:
            return response.status, response.headers, response.read()

    return await asyncio.to_thread(ask)


def folder_of(page):
    return re.search(r"(\w+)/styles.css", page)[1]


@pytest.fixture
async def wire(serve):
    return await serve(site=site)


async def test_all_that_the_page_names_is_served_with_its_type_and_kept(wire):
    _, headers, page = await fetch(wire, "/")
    assert headers["Cache-Control"] == "no-cache"
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    paths = re.findall(r'(?:href|src)="([^#][^"]*)"', page.decode())
    paths.remove("server.json")  # which may change
    assert len(paths) > 20
    for path in paths:
        status, headers, _ = await fetch(wire, f"/{path}")
        assert (status, headers.get_content_type()) == (200, types[path.rpartition(".")[2]])
        assert "immutable" in headers["Cache-Control"]
        assert "ETag" not in headers  # it would only lengthen each of many answers


async def test_the_page_names_every_script_but_the_walls(wire):
    page = (await fetch(wire, "/"))[2].decode()
    root = Path(revolver_web.__file__).parent
    for file in root.glob("scripts/**/*.js"):
        path = f"{folder_of(page)}/{file.relative_to(root).as_posix()}"
        assert (f'<link rel="modulepreload" href="{path}">' in page) == (file.name != "wall.js")
        assert (await fetch(wire, f"/{path}"))[0] == 200


async def test_a_file_comes_packed_or_plain_or_not_again(wire):
    _, headers, plain = await fetch(wire, "/")
    assert gzip.decompress((await fetch(wire, "/", Accept_Encoding="gzip, br"))[2]) == plain
    assert (await fetch(wire, "/", If_None_Match=headers["ETag"]))[::2] == (304, b"")
    status, head, body = await fetch(wire, "/", "HEAD")
    assert (status, int(head["Content-Length"]), body) == (200, len(plain), b"")


async def test_nothing_else_can_be_fetched(wire):
    folder = folder_of((await fetch(wire, "/"))[2].decode())
    strays = [
        "site.py",
        "../site.py",
        "%2e%2e/site.py",
        "page/index.html",
        "scripts",
        "scripts/protocol.d.ts",
        "scripts/generated.d.ts",
    ]
    for path in [*(f"/{folder}/{stray}" for stray in strays), "/games.db", "/000000000000/styles.css"]:
        assert (await fetch(wire, path))[0] == 404, path


async def test_the_policy_allows_only_the_pages_own_scripts_and_no_table_is_shown(wire):
    ada = await wire.enter(type="create", name="Ada")
    for host, sockets in [("den.lan:8765", " ws://den.lan:8765 wss://den.lan:8765"), ("x; script-src *", "")]:
        _, headers, page = await fetch(wire, "/", Host=host)
        policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
        assert policy.pop("connect-src") == f"'self'{sockets}"
        (inline,) = re.findall(rb"<script>(.*?)</script>", page, re.S)
        digest = base64.b64encode(hashlib.sha256(inline).digest()).decode()
        assert policy.pop("script-src") == f"'self' 'sha256-{digest}'"
        assert set(policy.values()) == {"'none'", "'self'", "'script'"}
        assert ada.code.encode() not in page + (await fetch(wire, "/server.json"))[2]


async def test_a_prefix_without_its_slash_is_redirected(serve):
    wire = await serve(site=site, public_address="https://example.org/games/noir")
    status, headers, _ = await fetch(wire, "/games/noir")
    assert (status, headers["Location"]) == (302, "./noir/")
    assert (await fetch(wire, "/games/noir/"))[2] == (await fetch(wire, "/"))[2]


async def test_a_qr_code_is_drawn_for_a_link_and_nothing_else(wire):
    link = "http://192.168.1.20:8765/#K7QMX"
    rows = json.loads((await fetch(wire, "/qr.json", Revolver_Link=link))[2])
    assert [[square == "1" for square in row] for row in rows] == qr_code(link)
    for other in ("", "hello", "http://" + "x" * 500):
        assert (await fetch(wire, "/qr.json", Revolver_Link=other))[0] == 400


async def test_a_host_at_localhost_is_told_where_friends_reach_it(wire, monkeypatch):
    monkeypatch.setattr(
        "revolver_server.net.pages.reachable_addresses", lambda _: ["192.168.1.20", "fd00::1"]
    )
    pages = [
        json.loads((await fetch(wire, "/server.json", Host=host))[2])["page"] for host in ("localhost", "den")
    ]
    assert pages == [f"http://192.168.1.20:{wire.port}/", None]


@pytest.mark.parametrize(
    ("site_", "is_admitted"),
    [
        *(
            (own, True)
            for own in ("den", "den:8765", "DEN.local:8765", "den.local.", "nas.home.arpa", "a.b.lan")
        ),
        *((own, True) for own in ("192.168.1.20:8765", "[fd00::1]:8765", "localhost:1", "noir.example:8765")),
        *((other, False) for other in ("evil.example", "den.local.evil.example", "127.0.0.1.evil.example")),
        *((other, False) for other in ("evil.locals", "x.noir.example", "evil.example.:8765")),
    ],
)
def test_a_page_connects_to_its_own_server_only_at_a_name_that_no_stranger_owns(site_, is_admitted):
    origins = Origins((), Address.parse("https://noir.example/games/noir"))
    assert origins.admit(f"http://{site_}", [site_]) == is_admitted
    assert not origins.admit(f"http://{site_}", ["attic.local:8765"])


def test_the_public_page_connects_through_a_proxy_that_changes_the_host():
    assert Origins((), Address.parse("wss://noir.example:443/v1")).admit(
        "https://noir.example", ["127.0.0.1:8765"]
    )
    assert not Origins((), None).admit("null", ["null"])

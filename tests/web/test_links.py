"""Links as messengers pass them on, and names that read the same."""

import random
import sys
import unicodedata
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from revolver_shared.names import READ_AS, name_key
from tests.support.browser import in_module, press

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOKEN = "0a1b" * 12
ENDINGS = ["", ".", "،", "»", "\u200f", "؟", "🔫", "را", "،»\u200f", "?fbclid=IwAR.0a1b2c3d", "&utm=x", "/"]
IN_THE_ADDRESS_BAR = [
    *(f"{{page}}#{{end}}{ending}" for ending in ENDINGS),
    *(f"{{page}}#{{end}}{quote(ending)}" for ending in ENDINGS),
    "{page}#{end}%25D8%258C",
    "{page}#{end}%D8",
    "{page}#\u200e{end}",
    "{page}?fbclid=IwAR.0a1b2c3d#{end}",
    "{page}?from=https://other.example/#{end}",
]
PASTED = [
    *IN_THE_ADDRESS_BAR,
    *(f"{one}{{page}}#{{end}}{other}" for one, other in ("«»", "()", "<>", "\u2068\u2069")),
    "{page}%23{end}",
    "#games tonight: {page}#{end}. Be quick #noir",
    "بیا بازی:\u200f{page}#{end}، زود",
    "https://mail.example/go?u=https%3A%2F%2Fexample.org%2Fnoir%2F%23{end}&h=AT0",
]
READ = "({ codeIn, seatIn, pageIn }, all) => all.map((text) => [codeIn(text), seatIn(text), pageIn(text)])"


async def test_a_link_is_read_however_it_was_passed_on(visit, wire):
    page = await visit(wire.port)
    for at in ("https://example.org/noir/", "https://Example.org/noir", "example.org/noir/"):
        for end, seat in (("k۷qmx", None), (f"K7QMX.{TOKEN}", {"code": "K7QMX", "token": TOKEN})):
            forms = [form for form in PASTED if "://" in at or form.startswith("{page}#")]
            links = [form.format(page=at, end=end) for form in forms]
            read = await in_module(page, "language/links.js", READ, links)
            right = ["K7QMX", seat, "example.org/noir"]
            assert {link: found for link, found in zip(links, read, strict=True) if found != right} == {}


async def test_such_links_lead_to_their_table_from_the_address_bar_and_the_field(visit, wire):
    ada = await wire.enter(type="create", name="Ada")
    page = await visit(wire.port, f"/?fbclid=IwAR0#{ada.code}،»\u200f")
    home = f"http://den.local:{wire.port}/"
    await expect(page.locator("#invited")).to_contain_text(ada.code)
    await page.goto(f"{home}#{ada.code}.{ada.seated['token']}%E2%80%8F،")
    await expect(page.get_by_role("dialog")).to_contain_text(f"the host's seat at table {ada.code}")
    await press(page, "Cancel")
    await page.fill("#name", "Bo")
    await page.fill("#code", f"attic.local:{wire.port}/#{ada.code}.{ada.seated['token']}")
    await press(page, "Join")
    await expect(page.locator("#home-notice")).to_contain_text("another server")
    await page.focus("#code")
    await page.keyboard.press("ControlOrMeta+A")
    await page.keyboard.insert_text(f"بیا: «{home}?fbclid={'x' * 300}#{ada.code}»")
    await press(page, "Join")
    await expect(page.locator("#headline")).to_have_text("Hide")


async def test_the_page_has_the_same_rule_for_names_as_the_server(visit, wire):
    # Only characters that Unicode has had for long, since the browser and Python know different versions.
    known = [
        char
        for char in map(chr, range(sys.maxunicode))
        if unicodedata.ucd_3_2_0.category(char) not in "Cn Co Cs"
    ]
    tricky = [*READ_AS, *"Adaßİı \u0301\u0654\u200c\u3164\u2800\ufe0f\U000e0041\U0001d159ـ"]
    chance = random.Random(0)
    names = [
        *(char for char in known if char < "\u0700" and char not in "ƛɤ"),  # these two have new capitals
        *("".join(chance.choices(tricky, k=5)) for _ in range(1000)),
        *("".join(chance.choices(known, k=3)) for _ in range(1000)),
    ]
    page = await visit(wire.port)
    keys = await in_module(page, "language/names.js", "({ nameKey }, names) => names.map(nameKey)", names)
    assert [name for name, key in zip(names, keys, strict=True) if key != name_key(name)] == []

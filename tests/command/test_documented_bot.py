"""The bot of docs/bot.md. `released_bot.md` is that page as it was released, and never changes."""

import ast
import asyncio
import re
import sys
from pathlib import Path

import pytest


def source_in(page):
    (source,) = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    return source


SOURCE = source_in(Path(__file__).parents[2] / "docs/bot.md")
RELEASED = source_in(Path(__file__).with_name("released_bot.md"))


@pytest.fixture(
    params=dict.fromkeys([RELEASED, SOURCE]), ids=lambda each: "released" if each == RELEASED else "today"
)
def program(request):
    return sys.executable, "-c", request.param


def test_it_is_short_and_needs_only_websockets():
    imports = (node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.Import | ast.ImportFrom))
    packages = {getattr(node, "module", node.names[0].name).split(".")[0] for node in imports}
    assert (SOURCE.count("\n") < 60, packages - sys.stdlib_module_names) == (True, {"websockets"})


def test_it_plays_the_computer_to_the_end(processes, program):
    status, output = processes.run(f"ws://{processes.server().address}/v1", program=program)
    assert (status, output) in ((0, "I won.\n"), (0, "I did not win.\n"))


async def test_it_joins_a_table_and_beats_a_player_who_stands_still(processes, wire, program):
    ada = await wire.enter(type="create", name="Ada")
    bot = processes.piped(f"ws://127.0.0.1:{wire.port}/v1", ada.code, program=program)
    sent = 0
    while (view := (await ada.next("update"))["view"])["phase"] != "over":
        if len(view["legal"]) > 1 and view["next"] > sent:
            sent = view["next"]
            await ada.send(type="act", n=sent, action=view["legal"][-2])  # ends the turn, if it may
    assert (await asyncio.to_thread(bot.wait), bot.output) == (0, "I won.\n")

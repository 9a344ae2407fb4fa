import ast
import asyncio
import re
import sys
from pathlib import Path

(SOURCE,) = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/bot.md").read_text("utf-8"), re.S
)
BOT = (sys.executable, "-c", SOURCE)


def test_it_is_short_and_needs_only_websockets():
    imports = (node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.Import | ast.ImportFrom))
    packages = {getattr(node, "module", node.names[0].name).split(".")[0] for node in imports}
    assert (SOURCE.count("\n") < 60, packages - sys.stdlib_module_names) == (True, {"websockets"})


def test_it_plays_the_computer_to_the_end(processes):
    status, output = processes.run(f"ws://{processes.server().address}/v1", program=BOT)
    assert (status, output) in ((0, "I won.\n"), (0, "I did not win.\n"))


async def test_it_joins_a_table_and_beats_a_player_who_stands_still(processes, wire):
    ada = await wire.enter(type="create", name="Ada")
    bot = processes.piped(f"ws://127.0.0.1:{wire.port}/v1", ada.code, program=BOT)
    sent = 0
    while (view := (await ada.next("update"))["view"])["phase"] != "over":
        if len(view["legal"]) > 1 and view["next"] > sent:
            sent = view["next"]
            await ada.send(type="act", n=sent, action=view["legal"][-2])  # ends the turn, if it may
    assert (await asyncio.to_thread(bot.wait), bot.output) == (0, "I won.\n")

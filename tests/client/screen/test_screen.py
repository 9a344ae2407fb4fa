"""The real program on a pty, against a seat that the test plays over the wire."""

import asyncio
import re
import signal
import sys
import time

import pytest
from rich.cells import cell_len

from revolver_client.screen.game import STEP_SECONDS
from revolver_client.terminal.keys import ESCAPE_SECONDS
from tests.support.games import STANDARD_TEXT

ESCAPE, UP, RIGHT, LEFT, END = "\x1b", "\x1b[A", "\x1b[C", "\x1b[D", "\x1b[F"
LESSON_KEYS = (
    ("6", "Press T."),
    ("t", "M, then 7"),
    ("m7", "End it"),
    (" ", "ANSWER"),
    ("8", "Press E"),
    ("e", "S, then 5"),
    ("s5", "Press 4"),
    ("4", "One more hit"),
    (" ", "Press L"),
    ("l", "D, then 6"),
    ("d6", "the whole game"),
)


class Duel:
    """Ada is on the screen, in the Hall, and has the first move. The server shares the test's loop."""

    def __init__(self, terminal, bo):
        self.terminal, self.bo = terminal, bo

    async def do(self, keys, then):
        return await asyncio.to_thread(self.terminal.do, keys, then)

    async def bo_does(self, *action):
        await self.bo.send(type="nonsense")
        await self.bo.next("error")
        assert (await self.bo.act(*action))["type"] == "update"

    async def seq(self):
        await asyncio.to_thread(self.terminal.read, 0.3)
        await self.bo.send(type="nonsense")
        await self.bo.next("error")
        return [int(seq) for seq in re.findall(r'"seq":(\d+)', "".join(self.bo.frames))][-1]


@pytest.fixture
def duel(serve, processes, tmp_path):
    async def start(*arguments, bo="Bo", mansion=None, ready="YOUR MOVE", **options):
        if mansion:
            (tmp_path / "mine.toml").write_text(mansion, "utf-8")
        wire = await serve(coin=1, mansion=mansion and tmp_path / "mine.toml")
        other = await wire.enter(type="create", name=bo, clock=600)
        terminal = processes.terminal(
            "join", f"127.0.0.1:{wire.port}", other.code, "--name", "Ada", *arguments, **options
        )
        await other.next("update")
        await other.act("start", "library")
        game = Duel(terminal, other)
        await game.do("", ready)
        terminal.press("2")
        await asyncio.to_thread(
            terminal.until, lambda: re.search(r"●●|\*\*", terminal.text)
        )  # turn 1's energy
        return game

    return start


async def test_everything_is_in_sight_at_80_by_24(duel):
    game = await duel()
    text = await game.do("t", "You set a trap in the Hall")
    wanted = [
        "YOU ? ▲",
        "2 HALL",
        "Move  1 3 4",
        "Bo could be anywhere",
        "Ada ♥♥ ▲",
        "●○",
        "9:5",
        "[L]isten●",
    ]
    assert [part for part in wanted if part not in text.replace("10:00", "9:59")] == []


async def test_one_key_for_the_action_one_for_the_room_and_enter_ends_no_turn(duel):
    game = await duel()
    house = (await game.do("m", "Move where?")).partition("╚")[0]
    assert re.findall(r"\[\d\]", house) == ["[1]", "[3]", "[4]"]
    await game.do(ESCAPE, "Your move.")
    await game.do("m3", "You move to the Library")
    await game.do("\r", "YOUR MOVE")
    assert await game.seq() == 3
    await game.do("m" + RIGHT + "\r", "No energy left")
    assert await game.seq() == 4
    await game.do(" ", "Bo is on the prowl")


async def test_what_cannot_be_done_says_why_and_costs_nothing(duel):
    game = await duel()
    await game.do("d", "no trap to detonate")
    await game.do("e", "The Hall has no effect")
    await game.do("m5", "The Hall has no door to the Kitchen")
    await game.do(ESCAPE, "Your move.")
    await game.do("t", "●○")
    await game.do("s", "takes 2 energy, and you have 1")
    assert await game.seq() == 3


async def test_early_keys_and_pasted_text_are_never_actions(duel):
    game = await duel()
    await game.do("\x1b[200~last \x1b[201~", "YOUR MOVE")
    assert await game.seq() == 2
    await game.do("s31 ", "RETREAT")
    assert await game.seq() == 3
    await asyncio.sleep(0.4)
    await game.do("1", "No energy left")
    await game.do(" ", "their move")
    await game.do("m2l", "not your move")
    bells = game.terminal.written.count("\a")
    await game.bo_does("end_turn")
    await game.do("", "YOUR MOVE")
    assert (await game.seq(), game.terminal.written.count("\a")) == (6, bells + 1)


async def test_the_keypad_names_a_room_and_no_other_sequence_plays(duel):
    game = await duel()
    await game.do("m", "Move where?")
    for piece in ("\x1b[<0;1;4M\x1bt\x1b]11;rgb:4d/4d/4d\a", ESCAPE, "[", "1;", "3t", ESCAPE, "O"):
        game.terminal.press(piece)
        await asyncio.to_thread(game.terminal.read, 3 * ESCAPE_SECONDS)
    await game.do("t", "You move to the Balcony")
    assert await game.seq() == 3


async def test_a_chat_line_has_a_cursor_and_outlasts_a_slow_arrow_key(duel):
    game = await duel()
    await game.do("csep" + LEFT, "Say: se|p")
    await game.do(ESCAPE, "Your move.")
    await game.do("[Dt", "Say: st|ep")
    game.terminal.press("\r")
    assert ((await game.bo.next("chat"))["text"], await game.seq()) == ("step", 2)


async def test_a_whole_game_then_its_replay_and_a_rematch(duel):
    game = await duel()
    assert "gives away your room" in await game.do("s", "Shoot where?")
    await game.do("3", "BANG!  Bo IS HIT!")
    await game.do("4", "No energy left")
    await game.do(" ", "their move")
    await game.bo_does("listen")
    await game.do("", "ANSWER")
    await game.do("2", "next to the Hall")
    await game.bo_does("move", "hall")
    await game.bo_does("end_turn")
    await game.do("", "YOUR MOVE")
    text = await game.do("s2", "replay is saved")
    assert "You win." in text and re.search("Hall → Balcony +Library → Hall", text)
    assert text.count("100%┤") == 2 and "Ada landed a shot in the Library" in text
    assert "3 → 2" in await game.do("\t", "8 Basement")

    await game.do("v" + END, "Step 10 of 10")
    assert "Bo moves to the Hall" in await game.do(LEFT * 2, "Step 8 of 10")
    assert "Bo moves." in await game.do("vv", "through Ada's eyes")
    await game.do("m", "Turn ")
    await game.do("qa", "You offer a rematch")
    await game.bo.send(type="rematch")
    assert "1-0" in await game.do("", "Choose the room where you start")


async def test_chat_presence_and_the_manual_while_thinking(duel):
    game = await duel()
    await game.do("cmind the [b]step :smile:\r", "Ada says: mind the [b]step :smile:")
    assert (await game.bo.next("chat"))["text"] == "mind the [b]step :smile:"
    for count in range(6):
        await game.bo.send(type="chat", text=f"line {count}")
    assert "line 0" not in await game.do("", "line 5")
    await game.do(UP * 2, "line 0")
    assert (await game.do("k", "8 Basement")).count("Shoot:") == 8
    await game.do("1", "first to land two hits")
    await game.bo.websocket.close()
    await game.do(ESCAPE, "away")


async def test_quitting_and_resigning_ask_first(duel, processes):
    game = await duel()
    await game.do("x", "Resign, and lose")
    await game.do("n", "Your move.")
    await game.do("q", "Leave the game?")
    await game.do("y", "revolver-noir resume")
    assert await game.seq() == 2
    game.terminal = processes.terminal()
    await game.do("", "unfinished game")
    await game.do("r", "YOUR MOVE")
    assert "revolver-noir" not in await game.do("qy", "the game is among your games")
    await game.do("r", "YOUR MOVE")
    await game.do("xy", "You lose")


@pytest.mark.parametrize("how", ["ctrl-c", "sigterm"])
async def test_the_shell_gets_its_terminal_back(duel, how):
    game = await duel()
    await game.do("m", "Move where?")
    assert not game.terminal.is_restored
    game.terminal.press("\x03") if how == "ctrl-c" else game.terminal.process.send_signal(signal.SIGTERM)
    assert await asyncio.to_thread(game.terminal.wait) == 0
    assert game.terminal.is_restored


def test_a_crash_gives_the_terminal_back_too(processes):
    sabotage = (
        "import revolver_client.screen.controls as c; c.Controls.press = 0; import revolver_noir.__main__"
    )
    terminal = processes.terminal("practice", program=(sys.executable, "-c", sabotage))
    terminal.see("YOUR MOVE")
    terminal.press("1")
    assert (terminal.wait(), terminal.is_restored, "TypeError" in terminal.text) == (1, True, True)


async def test_it_survives_any_size_and_a_small_window_gets_a_list(duel):
    game = await duel()
    for size in [(3, 2), (20, 5), (200, 60), (79, 24)]:
        game.terminal.resize(*size)
        await asyncio.to_thread(game.terminal.read, 0.25)
    assert "╚" not in await game.do("", "2 Hall YOU ? + doors 1 3 4")
    game.terminal.resize(120, 36)
    await game.do("", "second wind")


async def test_a_custom_mansion_gets_a_house_and_its_guest_is_told_the_terms(duel):
    game = await duel(mansion=STANDARD_TEXT.replace('"foyer"', '"porch"').replace('"Foyer"', '"[i]Porch"'))
    assert "7 [i]Porch" in (await game.do("", "╚")).partition("╚")[0]
    text = await game.do("k", "clock of 10 minutes")
    assert "lacks: Foyer" in text and "4 Balcony, upper floor Not a standard card." in text


async def test_no_colour_and_ascii_only(duel):
    game = await duel(bo="漢字", NO_COLOR="1", LC_ALL="C")
    assert "| 1 Bedroom ::::| 2 Hall :::::::| 3 Library ::::|" in game.terminal.text
    assert game.terminal.written.isascii()
    assert not re.search(r"\x1b\[[\d;]*(3\d|9\d)(;[\d;]*)?m", game.terminal.written)


async def test_sixteen_colours_get_no_background_that_would_hide_a_mark(duel):
    game = await duel(TERM="xterm", COLORTERM=None)
    cells = [cell for row in game.terminal.screen.buffer.values() for cell in row.values()]
    assert {cell.bg for cell in cells if cell.data in "░?" and not cell.reverse} == {"black"}


@pytest.mark.parametrize("name", ["[red]x[/]", "漢" * 32])
async def test_any_name_is_shown_as_typed_and_moves_no_border(duel, name):
    game = await duel(bo=name)
    rows = game.terminal.screen.display
    assert name in game.terminal.text
    assert {cell_len(row) for row in rows} == {80}
    assert {row[54] for row in rows[3:15]} == set("║╢╣")


def column_of(text, part):
    return next(row.index(part) for row in text.splitlines() if part in row[:56])


async def test_persian_asks_how_it_looks_and_keeps_every_room_in_place(duel, processes):
    first_run = processes.terminal("--lang", "fa")
    first_run.see("Which line reads correctly")
    first_run.do("2", "[Q]")
    first_run.press("ض")
    assert first_run.wait() == 0
    assert first_run.written.rindex("\x1b[8l") < first_run.written.rindex("\x1b[8h")

    game = await duel(ready="ﺎﻤﺷ ﺖﺑﻮﻧ")
    text = game.terminal.text
    assert [(column_of(text, room) - 6) // 16 for room in ("ﺏﺍﻮﺧ ﻕﺎﺗﺍ 1", "ﯽﯾﺍﺮﯾﺬﭘ 2", "ﻪﻧﺎﺨﺑﺎﺘﮐ 3")] == [
        0,
        1,
        2,
    ]
    await game.do("پ۳", "ﺪﯿﺘﻓﺭ ﻪﻧﺎﺨﺑﺎﺘﮐ")


def test_a_newcomer_goes_from_the_menu_through_the_tutorial_to_a_hint(processes):
    terminal = processes.terminal()
    terminal.see("Learn to play")
    terminal.do("1", "Press 6.")
    terminal.do("2", "Not yet")
    for keys, then in LESSON_KEYS:
        terminal.do(keys, then)
    terminal.do("q", "Practise")
    terminal.do("21", "Computer hides")
    terminal.do("h", "separate tally")
    terminal.do("y", "Hint: start")


def test_at_the_usual_pace_the_opponents_actions_come_one_by_one_and_the_game_ends(processes):
    terminal = processes.terminal("learn", REVOLVER_PACE=None)
    terminal.see("Press 6.")
    for keys, then in LESSON_KEYS:
        began, drawn = time.monotonic(), len(terminal.written)
        terminal.do(keys, then)
        if then == "Press E":  # Vera has moved, and ended her turn
            assert time.monotonic() - began >= 2 * STEP_SECONDS
            assert re.search(r"prowl(?s:.*)Vera moves(?s:.*)YOUR MOVE", terminal.written[drawn:])
    assert "You win" in terminal.see("Review")
    assert terminal.written.index("BOOM!") < terminal.written.index("Review")
    terminal.do("\r", "Five more rooms")


async def test_a_rematch_closes_the_replay_and_takes_the_watcher_along(duel, processes):
    game = await duel()
    address = "{}:{}".format(*game.bo.websocket.remote_address)
    watcher = Duel(processes.terminal("watch", address, game.bo.code, user="cy"), None)
    await watcher.do("", "Ada is on the prowl")
    await game.do("xy", "replay is saved")
    await game.do("aav", "Step 1 of")
    await game.bo.send(type="rematch")
    await game.do("", "Choose the room where you start")
    assert "1-0" in (await watcher.do("", "Waiting for both players to hide")).splitlines()[0]


def test_running_out_of_time_is_warned_of_and_named_as_the_cause(processes):
    ada = processes.terminal("host", "--host", "127.0.0.1", "--port", 0, "--clock", 1, size=(100, 50))
    bo = processes.piped("join", *re.search(r"join (\S+) (\w{5})", ada.see("Waiting")).groups(), user="bo")
    bo.type("start hall", *["end_turn"] * 3)
    ada.see("Strike 1. A third loses the game")
    assert "You ran out of time three times. You lose" in ada.see("replay is saved")


async def test_space_with_all_energy_unspent_asks_once(duel):
    game = await duel()
    await game.do(" ", "You still have 2 energy")
    await game.do("m", "Move where?")
    await game.do(ESCAPE, "Your move.")
    await game.do(" ", "You still have 2 energy")
    assert await game.seq() == 2
    await game.do(" ", "their move")
    await game.bo_does("end_turn")
    await game.do("", "YOUR MOVE")
    await game.do("t", "●○")
    await game.do(" ", "their move")


def test_play_again_keeps_the_level_unless_another_is_picked(processes):
    terminal = processes.terminal("practice", "--level", 2)
    terminal.see("on level 2")
    terminal.do("xy", "Another level")
    assert "0-1" in terminal.do("ls5a", "on level 2")
    terminal.do("xy", "Another level")
    terminal.do("l", "That was level 2")
    assert "0-" not in terminal.do("5", "on level 5").splitlines()[0]

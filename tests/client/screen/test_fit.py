"""Nothing that matters is cut at 80×24, and no size of window breaks the painting."""

import re
import time
from collections import Counter
from itertools import product

import pytest
from rich.cells import cell_len

from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES
from revolver_shared.wire.actions import Action
from revolver_shared.wire.house import house_of
from tests.support.screens import mansion_of_nine, painted

WON = "A shoot library, retreat balcony, end_turn; B move hall, end_turn; A shoot hall"


async def seated(wire, sit, lang, script=""):
    ada, _ = await wire.table("hall library", script)
    console = await sit(ada, lang=lang)
    await console.until(lambda state: state.replay or not state.is_over)
    return console.state, console.screen


def bare(text):
    return re.sub(r"[\s\u200e]", "", text).lower()


def positions(board, mansion):
    """In every room, with the notebook at its shortest and its longest."""
    ids = mansion.ids
    for room, count in product(ids, (1, 2, len(ids) - 3, len(ids) - 1, len(ids))):
        could_be = [room, *(other for other in reversed(ids) if other != room)][:count]
        you = board.sides[0]._replace(room=room, could_be=could_be)
        them = board.sides[1]._replace(name="Bartholomew the Bold", could_be=could_be)
        yield board._replace(mansion=mansion, house=house_of(mansion), sides={0: you, 1: them})


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "mansion",
    [standard_mansion(), mansion_of_nine(), mansion_of_nine("{} of the West Wing Annexe")],
    ids=["standard", "nine", "long names"],
)
async def test_the_card_the_notebook_and_the_keys_are_whole_in_every_room(wire, sit, lang, mansion):
    state, screen = await seated(wire, sit, lang)
    say = state.say
    for board in positions(state.board, mansion):
        state.board = board
        narrator, room = state.narrator, mansion.by_id[state.board.room]
        canvas = painted(screen.paint, lang=lang)
        legend = next(y for _, y, text in canvas.written if text == say("legend.certain"))
        side, could_be = bare(canvas.words_in(57, 1, 80, legend)), board.you.could_be
        card, _, notebook = side.partition(bare(say("screen.notebook")))

        for head, rooms in (("key.move", room.move), ("key.shoot", room.shoot)):
            assert bare(say(head) + "".join(map(str, sorted(map(narrator.number, rooms))))) in card
        if room.effect:
            assert bare(say(f"effect.{room.effect}.name")) in card
            assert card.endswith(bare(narrator.effect(room.effect).split()[-1])) or "…" in card
        numbers = " ".join(map(str, sorted(map(narrator.number, could_be))))
        by_number = say(f"screen.{'some' if could_be[1:] else 'certain'}.you", rooms=numbers)
        assert "bartholomew…" in notebook
        assert notebook.endswith((bare(narrator.could_be(0)), bare(by_number)))
        if len(could_be) == 1 and mansion is standard_mansion():
            assert notebook.endswith(bare(narrator.could_be(0)))

        foot = canvas.words_in(0, 22, 80, 24)
        assert "[M]" in foot and "[Space]" in foot and say("key.quit") in foot


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_the_end_has_the_result_both_paths_the_review_and_what_comes_next(wire, sit, lang):
    state, screen = await seated(wire, sit, lang, WON)
    canvas, say, room = painted(screen.paint, lang=lang), state.say, state.narrator.room
    text, arrow = bare(canvas.words_in(0, 0, 80, 24)), "←" if say.rtl else "→"
    wanted = [
        say("outcome.won"),
        room("hall") + arrow + room("balcony"),
        room("library") + arrow + room("hall"),
        next(state.replay.review.told()),
        say("key.rematch"),
        say("key.replay"),
    ]
    assert [part for part in wanted if bare(part) not in text] == []
    assert "".join(canvas.lines).count("100%┤") == 2


@pytest.mark.parametrize("script", ["", WON], ids=["playing", "over"])
@pytest.mark.parametrize(("lang", "is_ascii"), [("en", True), ("fa", False)])
async def test_any_size_of_window_is_filled_exactly(wire, sit, lang, is_ascii, script):
    _, screen = await seated(wire, sit, lang, script)
    for size in product((1, 9, 12, 30, 79, 80, 97, 125, 250), (1, 4, 9, 17, 24, 33, 70)):
        lines = painted(screen.paint, size, lang, is_ascii).lines
        assert ({cell_len(line) for line in lines}, len(lines)) == ({size[0]}, size[1])


def keys_at_the_foot(console):
    """Those of the last two rows. A key that cannot be used now has no brackets."""
    return "".join(sorted(re.findall(r"\[(\S+?)\]", console.canvas().words_in(0, 22, 80, 24))))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("terms", "own_key"), [({"strength": 1}, "H"), ({}, "C")], ids=["computer", "friend"]
)
async def test_in_every_phase_two_rows_hold_every_key(wire, sit, lang, terms, own_key):
    ada = await wire.enter(type="create", name="Ada", **terms)
    console = await sit(ada, lang=lang)

    async def expect(keys, once=lambda state: state.is_my_move):
        await console.until(once)
        assert keys_at_the_foot(console) == "".join(sorted([*keys.split(), *"RK?PQ"]))

    if not terms:
        await expect("C O", once=lambda _: True)
        await (await wire.enter(type="join", code=ada.code, name="Bo")).act("start", "hall")
    await console.until(lambda state: state.log.seq == 1)
    assert set(f"{own_key}RK?XOPQ") <= set(keys_at_the_foot(console))
    console.press("7")
    await expect(f"M S L T E Space X O {own_key}", once=lambda state: state.board.turn == 1)
    for keys, rooms in (("m", "4 5 6 8"), ("s", "5 6 7")):
        console.press(keys)
        await expect(f"{rooms} Esc X O {own_key}")
    console.game.act(Action("resign"))
    await expect("A V Tab " + ("L" if terms else "C"), once=lambda state: state.replay)


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_the_header_holds_both_players_strikes_and_the_longest_clock(wire, sit, lang):
    ada, _ = await wire.table("hall foyer", "A set_trap", clock=86400)
    console = await sit(ada, lang=lang)
    state, say = console.state, console.game.say
    state.board, state.attendance.away = state.board._replace(strikes=(2, 1)), {1}
    state.clock = state.clock._replace(left_when_read=86399, read_at=time.monotonic())
    state.scores.other_games, state.scores.series = (128, 117), (10, 12)
    header = console.canvas().words_in(0, 0, 80, 1)
    strikes = [say("screen.strikes", strikes=count) for count in (1, 2)]
    wanted = ["Ada", "Bo", *strikes, say("screen.away"), say("screen.yours"), "●○", say.countdown(86399)]
    assert [part for part in wanted if part not in header] == []


CHAT = {
    "accents": "a" + "\u0301" * 270,
    "accents alone": "x " + "\u0301" * 270 + " y",
    "wide": "漢字" * 35,
    "emoji": "👨‍👩‍👧 ❤️ 🇮🇷 " * 8 + "!",
    "persian": "سَلامٌ، حتماً می‌آیم " * 5 + "ok",
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("text", CHAT.values(), ids=CHAT)
async def test_any_chat_arrives_whole_and_stays_in_its_rows(wire, sit, lang, text):
    ada, bo = await wire.table("hall foyer", "A set_trap")
    console = await sit(ada, lang=lang)
    house = console.canvas().lines[:17]
    console.press(f"c{text}")
    assert {cell_len(line) for line in console.canvas().lines} == {80}
    console.press("\r")
    assert (await bo.next("chat"))["text"] == text
    await console.until(lambda state: state.log.said)
    canvas = console.canvas()
    assert {cell_len(line) for line in canvas.lines} == {80} and canvas.lines[:17] == house
    assert Counter(bare(text)) <= Counter("".join(canvas.lines[17:21]))

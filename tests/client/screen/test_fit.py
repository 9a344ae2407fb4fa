"""Nothing that matters is cut at 80×24, and no size of window breaks the painting."""

import re
from itertools import product

import pytest

from revolver_client.game.live import LiveGame
from revolver_client.language.words import Words
from revolver_client.net.address import Address
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_client.screen.game import GameScreen
from revolver_client.screen.terminal import Terminal
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES
from tests.support.screens import mansion_of_nine, painted

WON = "A shoot library, retreat balcony, end_turn; B move hall, end_turn; A shoot hall"


@pytest.fixture
async def sit(wire):
    sessions = []

    async def begin(lang, script=""):
        ada, _ = await wire.table("hall library", script)
        say, address = Words(lang), Address("127.0.0.1", wire.port)
        sessions.append(await Session.open(await Connection.dial(address), ada.resume))
        game = await LiveGame.begin(say, sessions[-1])
        while game.state.is_over and not game.state.replay:
            await game.next_change()
        return game.state, GameScreen(Terminal(say, "logical", is_ascii=False), game, (), pace=0)

    yield begin
    for session in sessions:
        await session.close()


def bare(text):
    return re.sub(r"[\s\u200e]", "", text).lower()


def positions(board, mansion):
    """In every room, with the notebook at its shortest and its longest."""
    ids = mansion.ids
    for room, count in product(ids, (1, 2, len(ids) - 3, len(ids) - 1, len(ids))):
        could_be = [room, *(other for other in reversed(ids) if other != room)][:count]
        you = board.sides[0]._replace(room=room, could_be=could_be)
        them = board.sides[1]._replace(name="Bartholomew the Bold", could_be=could_be)
        yield board._replace(mansion=mansion, sides={0: you, 1: them})


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "mansion",
    [standard_mansion(), mansion_of_nine(), mansion_of_nine("{} of the West Wing Annexe")],
    ids=["standard", "nine", "long names"],
)
async def test_the_card_the_notebook_and_the_keys_are_whole_in_every_room(sit, lang, mansion):
    state, screen = await sit(lang)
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
async def test_the_end_has_the_result_both_paths_the_review_and_what_comes_next(sit, lang):
    state, screen = await sit(lang, WON)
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


@pytest.mark.parametrize(("lang", "script"), [("en", ""), ("fa", WON)], ids=["playing", "over"])
async def test_any_size_of_window_is_filled_exactly(sit, lang, script):
    _, screen = await sit(lang, script)
    for size in product((1, 9, 12, 30, 79, 80, 97, 125, 250), (1, 4, 9, 17, 24, 33, 70)):
        lines = painted(screen.paint, size, "en", is_ascii=True).lines
        assert ({len(line) for line in lines}, len(lines)) == ({size[0]}, size[1])

"""The first release sends equal names as they are, and gives no score in its views."""

import pytest

from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.actions import Action


def finished(names, **greeting):
    match = Match(standard_mansion(), 0)
    match.names = names
    match.act(1, Action("resign"))
    state = GameState(Words("en"), {"code": "K7QMX", "mansion": match.mansion, **greeting})
    view = match.view(greeting["seat"]) if "seat" in greeting else match.watcher_view()
    state.advance({"type": "update", "seq": 1, "events": [], "view": view}, 0)
    return state


@pytest.mark.parametrize(
    ("greeting", "score"),
    [({"type": "seated", "seat": 1, "token": "", "score": (1, 1)}, (2, 1)), ({"type": "watching"}, (0, 0))],
)
def test_names_are_told_apart_and_no_score_is_guessed(greeting, score):
    state = finished(["Root", "Root"], **greeting)
    assert (state.board.name(0), state.board.name(1), state.score) == ("Root", "Root II", score)


def test_its_computer_keeps_its_name_and_its_level():
    state = finished(["Computer", "Computer"], type="seated", seat=0, token="", computer="easy")
    assert (state.board.name(0), state.board.name(1), state.can_change_level) == (
        "Computer II",
        "Computer",
        False,
    )

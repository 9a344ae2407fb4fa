"""A turn is told in a line."""

import pytest

from revolver_client.screen.parts.log import log_rows, told_briefly
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES
from tests.support.games import played, random_steps
from tests.support.screens import events_of, narrator_of


def turns(match, viewer, lang="en"):
    narrator = narrator_of(match, viewer, lang)
    sentences = narrator.events(events_of(match, viewer))
    return narrator, [
        [each for each in sentences if each.turn == turn] for turn in range(match.game.turn + 1)
    ]


@pytest.mark.parametrize(
    ("script", "viewer", "line"),
    [
        ("A move foyer, move balcony, end_turn", 1, "A moves twice."),
        ("A move foyer, move balcony, end_turn", 0, "You move through the Foyer to the Balcony."),
        ("A end_turn", 1, "A ends the turn."),
        ("A set_trap, move foyer, end_turn", None, "A sets a trap and moves."),
        (
            "A listen; B answer bedroom; A move foyer",
            1,
            "A listens. You answer that you are next to the Bedroom. A moves.",
        ),
        (
            "A effect, move foyer, move basement, move library",
            1,
            "A catches a second wind in the Kitchen and moves 3 times.",
        ),
        ("A shoot foyer, retreat bedroom", 0, "You shoot into the Foyer, miss and retreat to the Bedroom."),
    ],
)
def test_a_turn_reads_as_one_would_tell_it(script, viewer, line):
    match = played("kitchen hall", script)
    narrator, told = turns(match, viewer)
    assert " ".join(each.text for each in told_briefly(narrator, told[1])) == line


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_line_keeps_every_hit_and_every_room_that_the_opponent_gave_away(lang):
    for seed in range(25):
        match = played("", mansion=standard_mansion())
        list(random_steps(match, seed))
        narrator, told = turns(match, 0, lang)
        for turn in filter(None, told):
            line = " ".join(each.text for each in told_briefly(narrator, turn))
            for sentence in turn:
                event = sentence.event
                assert sentence.text in line or sentence.tone not in ("hit", "hurt")
                for room in filter(None, (event.room, event.origin) if event.seat == 1 else ()):
                    assert narrator.room(room) in line
            assert len(log_rows(narrator, turn, 78, 9)) <= 4

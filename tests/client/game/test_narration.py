import pytest

from revolver_client.language.words import Words
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES
from tests.support.games import random_steps
from tests.support.screens import events_of, narrator_of


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_event_and_position_has_its_sentences(lang, viewer):
    for seed in range(15):
        match = Match(standard_mansion(), 0)
        list(random_steps(match, seed))
        narrator = narrator_of(match, viewer, lang)
        for event in events_of(match, viewer):
            told = [line.text for line in narrator.event(event)]
            assert told and "?" not in "".join(told), event
        assert "?" not in "".join(narrator.status())


@pytest.mark.parametrize(("lang", "nobody"), [("en", "obody"), ("fa", "کسی")])
def test_a_miss_does_not_say_that_the_room_was_empty(lang, nobody):
    """A player can shoot into their own room, or set off a trap in it."""
    say = Words(lang)
    keys = ("banner.miss", "event.miss", "turn.miss.you", "turn.miss.them")
    assert [key for key in keys if nobody in say(key, sound="", room="")] == []

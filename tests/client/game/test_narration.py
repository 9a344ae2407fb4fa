import pytest

from revolver_client.game.board import Board
from revolver_client.game.narration import Narrator
from revolver_client.language.words import Words
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES
from tests.support.games import random_steps


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_event_and_position_has_its_sentences(lang, viewer):
    for seed in range(15):
        match = Match(standard_mansion(), 0)
        list(random_steps(match, seed))
        view = match.watcher_view() if viewer is None else match.view(viewer)
        narrator = Narrator(Words(lang), Board.of_view(match.mansion, viewer, view))
        for event in match.history(viewer):
            told = [line.text for line in narrator.event(event)]
            assert told and "?" not in "".join(told), event
        assert "?" not in "".join(narrator.status())

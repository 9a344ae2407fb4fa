"""A step that the review names has one number."""

import json
from pathlib import Path

import pytest

from revolver_client.files.replays import load_record
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_client.screen import replay as replay_screen
from revolver_server.tables.review import reviewed_record
from tests.support.games import finished
from tests.support.replays import SAMPLE
from tests.support.screens import painted

STORED = sorted((Path(__file__).parents[2] / "formats/v2/home/replays").glob("*.json"))
BLUNDERS = "A shoot hall, retreat hall, end_turn; B move foyer, move basement, end_turn; A end_turn; B resign"


def test_the_caption_at_a_mistake_has_the_chance_that_its_sentence_gives():
    fresh = reviewed_record(*finished("library kitchen", BLUNDERS))
    stored = [record for record in map(load_record, STORED) if record.get("analysis", {}).get("mistakes")]
    assert fresh["analysis"]["mistakes"] and stored
    for record in (fresh, *stored):
        replay = Replay(Words("en"), record)
        for mistake in record["analysis"]["mistakes"]:
            replay.go_to(mistake["step"])
            canvas = painted(lambda on, replay=replay: replay_screen._paint(replay, on), (120, 40))
            name = replay.narrator().board.name(mistake["seat"])
            assert f"{name} {mistake['chance']}%" in canvas.words_in(80, 1, 120, 30)
            assert f"winning at {mistake['chance']}%" in canvas.words_in(0, 0, 120, 40)


@pytest.fixture
def oldest(tmp_path):
    """Loads the oldest kind of replay, after a change to it."""

    def load(change):
        change(record := json.loads(SAMPLE.read_text("utf-8")))
        (tmp_path / "old.json").write_text(json.dumps(record), "utf-8")
        return Replay(Words("en"), load_record(tmp_path / "old.json"))

    return load


def test_an_old_replay_gets_what_it_lacks(oldest):
    def rename(record):
        record["computer"] = "hard"
        for step in record["steps"]:
            step["decks"][1]["name"] = step["decks"][0]["name"]

    replay = oldest(rename)
    record = replay.record
    assert (record["ending"], record["strength"]) == ("hits", 6)
    assert [deck["name"] for deck in record["steps"][-1]["decks"]] == ["Ada", "Ada II"]
    turns = [line.turn for step in range(replay.last + 1) for line in replay.sentences(step) if line.event]
    assert turns == sorted(turns) and set(turns) == {0, 1, 2, 3}


@pytest.mark.parametrize("by_clock", [False, True])
def test_an_old_review_does_not_blame_a_player_for_the_clocks_choice(oldest, by_clock):
    def blame(record):
        record["steps"][0]["events"][0]["by_clock"] = by_clock
        record["review"] = [{"step": 0, "seat": 0, "kind": "gave_away", "room": "hall", "rooms": 1}]

    assert len(oldest(blame).review.verdicts) == (not by_clock)

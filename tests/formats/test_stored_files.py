"""Each folder here holds what one version of the formats wrote. They never change, and always open."""

import json
import shutil
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revolver_client.files.preferences import Preferences
from revolver_client.files.replays import checked_record, load_record
from revolver_client.files.saved_seats import saved_seats
from revolver_client.files.upgrade import upgrade
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_server import rules
from revolver_server.store.mansion_file import load_mansion
from revolver_shared.failure import Failure
from tests.support.storage import sql

V1 = Path(__file__).with_name("v1")
REPLAY = (V1 / "replay.json").read_text("utf-8")


def told(replay):
    lines = [line.text for step in range(replay.last + 1) for line in replay.sentences(step)]
    return [
        *lines,
        *replay.narrator(replay.last).status(),
        *replay.paths(),
        *replay.review.chances_in_words(),
        *replay.review.told(),
    ]


@pytest.mark.parametrize("later_rules", [0, 1])
async def test_a_saved_seat_resumes_its_stored_game(serve, own_home, tmp_path, monkeypatch, later_rules):
    monkeypatch.setattr(rules, "RULES_VERSION", rules.RULES_VERSION + later_rules)
    shutil.copytree(V1, own_home)
    sql(
        tmp_path,
        (V1 / "games.sql").read_text("utf-8")
        + f"UPDATE games SET seated_at = {time.time()}; UPDATE actions SET at = {time.time()};",
    )
    (seat,) = saved_seats()
    assert (seat.opponent, seat.embedded.port) == ("Ada", 8765)
    bo = await (await serve(data=tmp_path)).enter(type="resume", code=seat.code, token=seat.token)
    you = bo.view["you"]
    assert (you["room"], you["charge"], you["hits_taken"]) == ("basement", "hall", 1)
    assert (bo.view["turn"], bo.view["owed"]["kind"], bo.view["clock"]["seconds"]) == (5, "answer", 600)


@pytest.mark.parametrize(("level", "strength"), [("easy", 1), ("normal", 3), ("hard", 6)])
async def test_a_stored_game_against_the_computer_keeps_its_level(serve, own_home, tmp_path, level, strength):
    shutil.copytree(V1, own_home)
    sql(tmp_path, (V1 / "games.sql").read_text("utf-8") + f"UPDATE games SET computer = '{level}';")
    (seat,) = saved_seats()
    seated = (
        await (await serve(data=tmp_path)).enter(type="resume", code=seat.code, token=seat.token)
    ).seated
    assert (seated["strength"], seated["computer"]) == (strength, level)


def test_a_replay_keeps_the_review_that_it_holds():
    assert [
        verdict.text for verdict in Replay(Words("en"), load_record(V1 / "replay.json")).review.verdicts
    ] == [
        "Turn 1: with 8 rooms open, Ada picked the Hall, and was right.",
        "Turn 2: Bo could tell that the opponent was in the Hall, and passed up a sure hit:"
        " shoot into the Hall.",
        "Turn 2: Bo was known to be in the Hall, and stayed there with energy to spare.",
        "Turn 3: Ada tracked the opponent to the Hall, and struck.",
    ]


def test_settings(own_home):
    shutil.copytree(V1, own_home)
    kept = Preferences()
    assert (kept.name, kept.lang, kept.bidi, kept.server) == ("مریم", "fa", "words", "den.lan:8765")


def test_a_mansion_file():
    assert load_mansion(V1 / "mansion.toml").by_id["balcony"].move == ("hall", "foyer")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replay_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "copy").write_bytes(
        json.dumps(json.loads(REPLAY), indent=1).replace("\n", "\r\n").encode(encoding)
    )
    story = told(Replay(Words("en"), load_record(tmp_path / "copy")))
    assert {"Ada detonates a trap in the Hall.", "Ada wins.", "Bo's path: Hall at the start."} <= set(story)


def test_a_replay_from_a_newer_release_says_so(tmp_path):
    (tmp_path / "copy").write_text(REPLAY.replace('"version": 1', '"version": 2'), "utf-8")
    with pytest.raises(Failure, match="newer_file"):
        Replay(Words("en"), load_record(tmp_path / "copy"))


@given(st.data())
def test_a_damaged_replay_is_refused_or_shown(data):
    record = node = json.loads(REPLAY)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not node[key] or not isinstance(node[key], dict | list) or data.draw(st.integers(0, 4)) == 0:
            break
        node = node[key]
    node[key] = data.draw(st.sampled_from([None, -1, 99, "attic", "effect", "", [], {}, True]))
    try:
        assert told(Replay(Words("en"), upgrade(checked_record(record, "file"))))
    except Failure as failure:
        assert failure.cause == "damaged_file"

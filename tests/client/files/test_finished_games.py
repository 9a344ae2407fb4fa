import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from revolver_client.files import replay_index
from revolver_client.files.finished_games import finished_games, tallies, tally_against
from revolver_client.files.replay_names import has_replay
from revolver_client.files.replays import load_record, save_record
from tests.support.replays import NOON, SAMPLE, record


def put(home, name, text=None, encoding="utf-8", **fields):
    """A file that `save_record` did not write."""
    (home / "replays").mkdir(parents=True, exist_ok=True)
    text = text or json.dumps({**json.loads(SAMPLE.read_text("utf-8")), **fields})
    (home / "replays" / name).write_text(text, encoding)
    return home / "replays" / name


def listed():
    return [(game.code, game.opponent, game.is_won) for game in finished_games()]


def test_a_game_is_saved_once_under_the_day_it_ended_and_never_over_another():
    first = save_record(record(ended_at=NOON), "K7QMX", 1)
    assert (first.name, load_record(first)["seat"]) == ("2026-03-01-K7QMX.json", 1)
    other = save_record(record("Cy", ended_at=NOON + 1), "K7QMX", 0)
    assert save_record(record(ended_at=NOON), "K7QMX", None) == first != other
    assert listed() == [("K7QMX", "Cy", True), ("K7QMX", "Ada", False)]
    first.unlink()
    assert (has_replay("K7QMX"), has_replay("AAAAA")) == (True, False)


def test_a_released_replay_learns_its_seat_when_the_game_is_saved_again(own_home):
    old = put(own_home, "2026-01-05-K7QMX.json")
    assert listed() == [("K7QMX", None, None)]
    assert save_record(record(ended_at=NOON), "K7QMX", 0) == old
    assert listed() == [("K7QMX", "Bo", True)]


def test_released_replays_count_as_far_as_they_tell(own_home):
    for day, level in enumerate(("easy", "normal", "hard"), 1):
        put(own_home, f"2026-01-0{day}-AAAA{day}.json", computer=level, winner=day % 2)
    put(own_home, "2026-01-04-AAAA3.json", computer="hard", winner=1)  # resumed, and saved again
    assert listed() == [("AAAA3", 6, False), ("AAAA2", 3, True), ("AAAA1", 1, False)]
    assert [time.localtime(game.date)[:3] for game in finished_games()] == [(2026, 1, n) for n in (3, 2, 1)]


def test_who_a_game_counts_for():
    games = [
        (record("علی", winner=1), 0),
        (record("علي"), 0),  # on an Arabic keyboard
        (record("علی"), 0),
        (record("علی"), None),
        (record("علی", winner=None, ending="abandoned"), 0),
        (record("علی", winner=None, ending="called_off"), 0),
        (record(lesson=1), 0),
        (record("Computer"), 1),
        (record(computer="normal", strength=4), None),
        (record(computer="normal", strength=4, hinted=True), 0),
        (record(computer="normal", strength=4, winner=1), 0),
    ]
    for number, (game, seat) in enumerate(games):
        save_record({**game, "ended_at": NOON + number}, f"GAME{number}", seat)
    assert len(finished_games()) == len(games) - 2
    assert [(t.opponent, t.is_hinted, t.won, t.lost, t.run) for t in tallies(finished_games())] == [
        ("Ada", False, 0, 1, -1),
        ("علی", False, 2, 1, 2),
        (4, False, 0, 1, -1),
        (4, True, 1, 0, 1),
    ]
    assert [tally_against(*who).won for who in (["علي"], ["علی", "GAME2"], [4], ["Nobody"])] == [2, 1, 0, 0]


def test_an_odd_file_spoils_only_itself(own_home):
    put(own_home, "2026-01-01-AAAAA.json", encoding="utf-16", seat=0)
    put(own_home, "2026-01-02-CCCCC.json", encoding="utf-8-sig", seat=1, strength=99, ended_at=-5)
    put(own_home, "9999-99-99-DDDDD.json", seat=0, ended_at=10**30)
    put(own_home, "cut.json", SAMPLE.read_text("utf-8")[:3000])
    put(own_home, "deep.json", "[" * 100_000)
    put(own_home, "newer.json", version=2)
    (own_home / "replays/folder.json").mkdir()
    assert listed() == [("DDDDD", "Bo", True), ("CCCCC", "Ada", False), ("AAAAA", "Bo", True)]
    for _ in range(2):  # the index hides none
        problems = []
        finished_games(problems.append)
        assert {problem.facts["path"].name for problem in problems} == {"cut.json", "deep.json", "newer.json"}


def test_of_two_endings_of_one_game_the_one_told_last_counts_and_both_are_kept(own_home):
    won, lost = record(ended_at=NOON), record(ended_at=NOON + 60, winner=1)
    for told, is_won in ((won, True), (lost, False), (won, True)):
        save_record(told, "K7QMX", 0)
        assert listed() == [("K7QMX", "Bo", is_won)]
    assert sorted(load_record(file)["winner"] for file in own_home.glob("replays/*")) == [0, 1]


@pytest.mark.parametrize("written", ["P۱", "p1", "P1\u3164", "P 1\ufe0f", "\u04201"])
def test_names_that_read_alike_are_one_friend(written):
    for number, name in enumerate(("P1", written, "P2")):
        save_record(record(name, ended_at=NOON + number), f"GAME{number}", 0)
    assert [tally.won for tally in tallies(finished_games())] == [1, 2]


def test_the_index_spares_reading_but_the_files_are_the_truth(own_home, monkeypatch):
    files = [put(own_home, f"2026-01-0{day}-AAAA{day}.json", seat=0) for day in (1, 2, 3)]
    finished_games()
    read, summary_in = [], replay_index._summary_in
    monkeypatch.setattr(replay_index, "_summary_in", lambda path: read.append(path) or summary_in(path))
    files[0].unlink()
    changed, added = put(own_home, files[1].name, seat=1), put(own_home, "2026-01-04-AAAA4.json", seat=0)
    os.utime(changed, (0, 0))
    for _ in range(2):
        assert listed() == [("AAAA4", "Bo", True), ("AAAA3", "Bo", True), ("AAAA2", "Ada", False)]
    assert sorted(read) == [str(changed), str(added)]


@pytest.mark.parametrize("index", ["", '{"version": 1, "files": {"a": 3}}', '{"version": 2}', None])
def test_a_useless_index_loses_nothing(own_home, index):
    put(own_home, "2026-01-01-AAAAA.json", seat=0)
    path = own_home / replay_index.FILE_NAME
    path.mkdir() if index is None else path.write_text(index)  # a folder can be neither read nor replaced
    assert listed() == listed() == [("AAAAA", "Bo", True)]


def test_consoles_that_save_and_list_at_once_agree():
    def finish(number):
        save_record(record(ended_at=NOON + number // 2), f"GAME{number // 2}", 0)
        return f"GAME{number // 2}" in [game.code for game in finished_games()]

    with ThreadPoolExecutor(3) as consoles:
        assert all(consoles.map(finish, range(8)))
    assert len(replay_index.indexed_files()) == tally_against("Bo").won == 4

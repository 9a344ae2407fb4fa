import json
import os
import shutil
import time
from pathlib import Path

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.language.words import DAY, Words
from revolver_noir.hosting import embedded
from revolver_shared.failure import Failure

YEAR = 366 * DAY
RELEASED = Path(__file__).parents[2] / "formats/v2/home"


def seat(code, **fields):
    return SavedSeat(code, f"token of {code}", "ws://127.0.0.1:9/v1", **fields)


def codes():
    return [each.code for each in saved_seats.saved_seats()]


@pytest.fixture
def set_date(monkeypatch):
    today = time.time()
    return lambda later: monkeypatch.setattr(time, "time", lambda: today + later)


def test_no_seat_and_no_database_is_deleted_by_date(set_date):
    saved_seats.save(seat("OLD"))
    saved_seats.save(seat("OVER", is_finished=True))
    database = embedded.new_folder(None) / "games.sqlite3"
    database.parent.mkdir(parents=True)
    database.touch()
    for day in range(40):
        set_date(2 * YEAR + day * DAY)
        saved_seats.save(seat("NEW", is_finished=day % 2 == 0))
        embedded.new_folder(None)
    assert ([each.code for each in saved_seats.every_seat()], database.exists()) == (
        ["NEW", "OLD", "OVER"],
        True,
    )


@pytest.mark.parametrize("wrong_by", [-2 * YEAR, 2 * YEAR])
def test_a_seat_saved_under_a_wrong_date_is_kept_and_does_not_jump_the_queue(set_date, wrong_by):
    set_date(wrong_by)
    saved_seats.save(seat("ODD"))
    set_date(0)
    saved_seats.save(seat("NEW"))
    assert codes() == ["NEW", "ODD"]


@pytest.mark.parametrize("date", [float("nan"), float("inf"), -1e18, 1e18, None, "N/A"])
@pytest.mark.parametrize("port", [-1, 70_000, 1.5])
def test_an_impossible_date_or_port_costs_no_seat(own_home, date, port):
    saved_seats.save(seat("ODD", embedded=Embedded("table", "", port)))
    stored = json.loads((own_home / "seats.json").read_text())
    stored["seats"][0]["saved_at"] = date
    (own_home / "seats.json").write_text(json.dumps(stored))
    (odd,) = saved_seats.saved_seats()
    assert (odd.embedded.port, "ODD" in odd.describe(Words("en"))) == (0, True)
    saved_seats.save(seat("NEW"))
    assert codes() == ["NEW", "ODD"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_seats_that_another_program_saved_again_are_read_alike(own_home, encoding):
    saved_seats.save(seat("HOSTED", embedded=Embedded("table", "", 8765), seen=saved_seats.Seen(turn=3)))
    before, file = saved_seats.saved_seats(), own_home / "seats.json"
    numbers_as_text = json.loads(file.read_bytes(), parse_int=str, parse_float=str)
    file.write_text(json.dumps(numbers_as_text, indent=1), encoding, newline="\r\n")
    assert saved_seats.saved_seats() == before


@pytest.mark.parametrize(
    "field", ["server", "opponent", "is_practice", "is_gone", "is_joining", "went_back", "seen"]
)
def test_a_damaged_field_that_the_game_can_do_without_costs_no_seat(own_home, field):
    saved_seats.save(seat("ODD"))
    stored = json.loads((own_home / "seats.json").read_text())
    stored["seats"][0][field] = {"days": "many", "seq": "many"}
    (own_home / "seats.json").write_text(json.dumps(stored))
    assert codes() == ["ODD"]


def test_a_finished_seat_is_listed_for_two_weeks(set_date):
    saved_seats.save(seat("OVER"))
    saved_seats.save(seat("OVER", is_finished=True))
    for later, listed in ((13 * DAY, ["OVER"]), (15 * DAY, []), (0, ["OVER"])):
        set_date(later)
        assert (codes(), [each.code for each in saved_seats.finished_seats()]) == ([], listed)
    saved_seats.forget(seat("OVER"))
    assert saved_seats.find("token of OVER") is None


def test_a_finished_seat_whose_offer_waits_lasts_like_an_unfinished_one(set_date):
    saved_seats.save(seat("OFFER", is_finished=True, seen=saved_seats.Seen(rematch="offered")))
    for day in range(100, 140):
        set_date(day * DAY)
        saved_seats.save(seat("OTHER", is_finished=True))
    assert [each.code for each in saved_seats.finished_seats()] == ["OTHER", "OFFER"]


def named():
    return [problem.facts["path"].name for problem in saved_seats.problems()]


@pytest.fixture
def released(own_home):
    """Both files of version 1. Returns each seat's token, and whether its game is finished."""
    own_home.mkdir()
    files = [shutil.copy(RELEASED / name, own_home) for name in ("seats.json", "finished-seats.json")]
    entries = [entry for file in files for entry in json.loads(Path(file).read_bytes())["seats"]]
    assert {entry["is_finished"] for entry in entries} == {True, False}
    return {entry["token"]: entry["is_finished"] for entry in entries}


def stored():
    return {each.token: each.is_finished for each in saved_seats.every_seat() if each.code != "NEW"}


@pytest.mark.parametrize("killed_at", ["fsync", "replace", "unlink", None])
def test_the_two_files_of_version_1_become_one_and_a_kill_loses_nothing(released, own_home, killed_at):
    before = saved_seats.every_seat()

    def kill(*_, **__):
        raise SystemExit

    if killed_at:
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(os if killed_at == "fsync" else Path, killed_at, kill)
            saved_seats.save(seat("NEW"))
    assert stored() == released
    saved_seats.save(seat("NEW"))
    assert [each for each in saved_seats.every_seat() if each.code != "NEW"] == before
    assert [file.name for file in own_home.glob("[!.]*.json")] == ["seats.json"]
    assert json.loads((own_home / "seats.json").read_bytes())["version"] == 2


def test_a_damaged_second_file_is_named_and_left_to_be_mended(released, own_home):
    file = own_home / "finished-seats.json"
    whole = file.read_bytes()
    file.write_bytes(whole[:-9])
    saved_seats.save(seat("NEW"))
    assert (named(), file.read_bytes()) == (["finished-seats.json"], whole[:-9])
    assert stored() == {token: False for token, is_finished in released.items() if not is_finished}
    file.write_bytes(whole)
    assert (named(), stored()) == ([], released)


def test_a_damaged_entry_hides_no_other_and_stays_in_the_file(own_home):
    own_home.mkdir()
    (own_home / "seats.json").write_text('{"version": 1, "seats": [{"code": 7, "token": "precious"}]}')
    with pytest.raises(Failure, match="damaged_file"):
        codes()
    saved_seats.save(seat("NEW"))
    assert (codes(), "precious" in (own_home / "seats.json").read_text()) == (["NEW"], True)
    assert named() == ["seats.json"]


@pytest.mark.parametrize("step", ["replace", "open"])
def test_a_file_that_is_open_elsewhere_for_a_moment_is_waited_for(monkeypatch, step):
    saved_seats.save(seat("OLD"))
    real, refusals = getattr(Path, step), [PermissionError(13, "in use")] * 2

    def shared(path, *arguments, **options):
        if refusals and "seats.json" in path.name:
            raise refusals.pop()
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, step, shared)
    saved_seats.save(seat("NEW"))
    assert (codes(), refusals) == (["NEW", "OLD"], [])

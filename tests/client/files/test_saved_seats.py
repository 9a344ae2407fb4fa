import json
import time
from pathlib import Path

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.expiry import DAY, DAYS_OF_GRACE
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.language.words import Words
from revolver_noir import embedded
from revolver_shared.failure import Failure

YEAR = 366 * DAY


def seat(code, **fields):
    return SavedSeat(code, f"token of {code}", "ws://127.0.0.1:9/v1", **fields)


def codes():
    return [each.code for each in saved_seats.saved_seats()]


@pytest.fixture
def set_date(monkeypatch):
    today = time.time()
    return lambda later: monkeypatch.setattr(time, "time", lambda: today + later)


@pytest.fixture(params=["seat", "folder"])
def kept(request):
    """Calling the result is one more run of the program. It says whether the old game is still there."""
    if request.param == "seat":
        saved_seats.save(seat("OLD"))
        return lambda: saved_seats.save(seat("NEW")) or "OLD" in codes()
    folder = embedded.new_folder(None)
    folder.mkdir(parents=True)
    (folder / "games.sqlite3").touch()
    return lambda: embedded.new_folder(None) and folder.exists()


def test_a_wrong_date_deletes_nothing_however_wrong_or_often_read(kept, set_date):
    for later in (*[2 * YEAR] * 40, 50 * YEAR, -YEAR, 3 * YEAR, 0):
        set_date(later)
        assert kept()


def test_an_unused_game_goes_after_a_month_of_further_use_and_a_right_date_starts_that_afresh(kept, set_date):
    for _ in range(2):
        set_date(0)
        assert kept()
        for day in range(DAYS_OF_GRACE):
            set_date(2 * YEAR + day * DAY)
            assert kept()
    set_date(2 * YEAR + DAYS_OF_GRACE * DAY)
    assert not kept()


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


@pytest.mark.parametrize(
    "field", ["server", "opponent", "is_practice", "is_gone", "is_joining", "overdue", "seen"]
)
def test_a_damaged_field_that_the_game_can_do_without_costs_no_seat(own_home, field):
    saved_seats.save(seat("ODD"))
    stored = json.loads((own_home / "seats.json").read_text())
    stored["seats"][0][field] = {"days": "many", "seq": "many"}
    (own_home / "seats.json").write_text(json.dumps(stored))
    assert codes() == ["ODD"]


def test_a_finished_seat_moves_to_a_file_of_its_own_and_is_listed_for_two_weeks(set_date):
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


def test_a_damaged_file_of_finished_seats_costs_no_game(own_home):
    saved_seats.save(seat("OLD"))
    (own_home / "finished-seats.json").write_text("{")
    saved_seats.save(seat("NEW"))
    assert (codes(), saved_seats.finished_seats()) == (["NEW", "OLD"], [])


def test_a_damaged_entry_hides_no_other_and_stays_in_the_file(own_home):
    own_home.mkdir()
    (own_home / "seats.json").write_text('{"version": 1, "seats": [{"code": 7, "token": "precious"}]}')
    with pytest.raises(Failure, match="damaged_file"):
        codes()
    saved_seats.save(seat("NEW"))
    assert (codes(), "precious" in (own_home / "seats.json").read_text()) == (["NEW"], True)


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

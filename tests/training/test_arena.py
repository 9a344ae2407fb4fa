import pytest

from revolver_server.bots.engine.weights import SHIPPED, save_weights
from revolver_server.store.mansion_file import standard_mansion
from tests.support.engine import random_weights
from training import speed
from training.arena import contest, main
from training.duels import duel, interval, score
from training.opponents.sparring import Still, Uniform
from training.refusal import Refusal

PLAYERS = ["easy", "random"]


def outcomes(results):
    return [(result.points, result.turns) for result in results]


def test_the_seed_fixes_a_series():
    assert (
        outcomes(contest(PLAYERS, 6, 1))
        == outcomes(contest(PLAYERS, 6, 1))
        != outcomes(contest(PLAYERS, 6, 2))
    )


def test_seats_alternate_and_a_game_past_the_limit_is_half_a_win():
    seats = []

    def noted(mansion, seat, seed):
        seats.append(seat)
        return Still(mansion, seat, seed)

    results = [duel(standard_mansion(), [noted, Still], 1, number) for number in range(4)]
    assert seats == [0, 1, 0, 1]
    assert outcomes(results) == [(0.5, 201)] * 4


def test_a_series_resumes_from_a_log_that_was_cut_short(tmp_path):
    log = tmp_path / "log"
    begun = contest(PLAYERS, 3, 1, log)
    log.write_bytes(log.read_bytes()[:-9])
    resumed = contest(PLAYERS, 6, 1, log)
    assert resumed[:2] == begun[:2]  # with their timings, so they were not played again
    assert outcomes(resumed) == outcomes(contest(PLAYERS, 6, 1))
    assert contest(PLAYERS, 6, 1, log) == resumed


def test_the_log_of_another_series_or_a_damaged_one_is_refused(tmp_path):
    log = tmp_path / "log"
    contest(PLAYERS, 1, 1, log)
    with pytest.raises(Refusal, match="not a log of these players and this seed"):
        contest(PLAYERS, 1, 2, log)
    log.write_text(log.read_text() + "[1]\n")
    with pytest.raises(Refusal, match="damaged"):
        contest(PLAYERS, 1, 1, log)


def test_the_interval_is_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_weights_file_plays_by_its_own_weights(tmp_path):
    save_weights(untrained := tmp_path / "untrained.npz", random_weights(0))
    assert score(contest([str(SHIPPED), str(untrained)], 20, 1)) >= 0.9


def test_several_processes_play_the_same_games():
    assert outcomes(contest(PLAYERS, 30, 1, jobs=2)) == outcomes(contest(PLAYERS, 30, 1))


def test_shots_at_a_room_that_is_ruled_out_are_counted():
    class Repeater(Uniform):
        """Fires whenever it can, whatever it has learned."""

        favourites = ("shoot",)

    result = duel(standard_mansion(), [Still, Repeater], 1, 1)
    assert result.shots[0] == result.wasted[0] == 0 < result.wasted[1] <= result.shots[1] - 2


def test_the_report_gives_the_score_and_its_interval(capsys):
    main(["novice", "still", "--games", "4"])
    assert "novice against still: 100.0% (95% interval 51.0% to 100.0%) in 4 games" in capsys.readouterr().out


def test_the_engines_speed_is_reported(capsys):
    speed.main(["--games", "1"])
    report = capsys.readouterr().out
    assert "a game of 100 actions: median" in report
    assert "level 6 with no memory: median" in report and "level 6 with a full memory: median" in report


def test_bad_flags_are_refused(capsys):
    with pytest.raises(Refusal, match="no player is called 'herd'"):
        main(["herd", "easy"])
    with pytest.raises(SystemExit):
        main([*PLAYERS, "--games", "0"])
    assert "must be at least 1" in capsys.readouterr().err


def test_a_log_resumes_at_a_whole_series_so_that_the_memory_is_the_same(tmp_path):
    log, players = tmp_path / "log", ["echoer", "6"]
    whole = contest(players, 2, 1, log, length=4)
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-2]))
    resumed = contest(players, 2, 1, log, length=4)
    assert resumed[:4] == whole[:4] and outcomes(resumed) == outcomes(whole)
    assert contest(players, 2, 1, log, length=4) == resumed
    with pytest.raises(Refusal, match="in series of this length"):
        contest(players, 2, 1, log)


def test_the_report_of_series_scores_each_game_of_them(capsys):
    main(["novice", "still", "--series", "2", "--games", "5"])
    report = capsys.readouterr().out
    assert "by game of a series: " + ", ".join(["100.0%"] * 5) + "\n" in report
    assert "from game 4 on: 100.0% (95% interval 51.0% to 100.0%) in 4 games" in report

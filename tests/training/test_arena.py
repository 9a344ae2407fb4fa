import pytest

from revolver_server.bots.engine.weights import SHIPPED, save_weights
from revolver_server.store.mansion_file import standard_mansion
from tests.support.engine import random_weights, released_or_skip
from training import speed
from training.arena import main, series
from training.command import Refusal
from training.duel import duel, interval, score
from training.sparring import Still, Uniform

PLAYERS = ["easy", "random"]


def outcomes(results):
    return [(result.points, result.turns) for result in results]


def test_the_seed_fixes_a_series():
    assert (
        outcomes(series(PLAYERS, 6, 1)) == outcomes(series(PLAYERS, 6, 1)) != outcomes(series(PLAYERS, 6, 2))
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
    begun = series(PLAYERS, 3, 1, log)
    log.write_bytes(log.read_bytes()[:-9])
    resumed = series(PLAYERS, 6, 1, log)
    assert resumed[:2] == begun[:2]  # with their timings, so they were not played again
    assert outcomes(resumed) == outcomes(series(PLAYERS, 6, 1))
    assert series(PLAYERS, 6, 1, log) == resumed


def test_the_log_of_another_series_or_a_damaged_one_is_refused(tmp_path):
    log = tmp_path / "log"
    series(PLAYERS, 1, 1, log)
    with pytest.raises(Refusal, match="not a log of these players and this seed"):
        series(PLAYERS, 1, 2, log)
    log.write_text(log.read_text() + "[1]\n")
    with pytest.raises(Refusal, match="damaged"):
        series(PLAYERS, 1, 1, log)


def test_the_interval_is_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_weights_file_plays_by_its_own_weights(tmp_path):
    save_weights(untrained := tmp_path / "untrained.npz", random_weights(0))
    assert score(series([str(SHIPPED), str(untrained)], 20, 1)) >= 0.9


def test_several_processes_play_the_same_games():
    assert outcomes(series(PLAYERS, 30, 1, jobs=2)) == outcomes(series(PLAYERS, 30, 1))


def test_shots_at_a_room_that_is_ruled_out_are_counted():
    class Repeater(Uniform):
        """Fires whenever it can, whatever it has learned."""

        favourites = ("shoot",)

    result = duel(standard_mansion(), [Still, Repeater], 1, 1)
    assert result.shots[0] == result.wasted[0] == 0 < result.wasted[1] <= result.shots[1] - 2


def test_the_released_player_comes_from_history_and_beats_random_play():
    released_or_skip()
    assert score(series(["released", "random"], 20, 1)) >= 0.9


def test_ismcts_beats_random_play():
    assert score(series(["ismcts", "random"], 5, 1)) >= 0.8


def test_the_report_gives_the_score_and_its_interval(capsys):
    main(["novice", "still", "--games", "4"])
    assert "novice against still: 100.0% (95% interval 51.0% to 100.0%) in 4 games" in capsys.readouterr().out


def test_the_engines_speed_is_reported(capsys):
    speed.main(["--games", "1"])
    assert "a game of 100 actions: median" in capsys.readouterr().out


def test_bad_flags_are_refused(capsys):
    with pytest.raises(Refusal, match="no player is called 'herd'"):
        main(["herd", "easy"])
    with pytest.raises(SystemExit):
        main([*PLAYERS, "--games", "0"])
    assert "must be at least 1" in capsys.readouterr().err

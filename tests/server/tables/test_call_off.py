import pytest

from tests.support.storage import forget_all


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("rooms", "script"),
    [("", ""), ("hall", ""), ("hall foyer", "A listen"), ("hall foyer", "A end_turn; B set_trap")],
)
async def test_either_player_calls_off_a_game_that_has_hardly_begun(wire, rooms, script, seat):
    players = await wire.table(rooms, script)
    watcher = await wire.enter(type="watch", code=players[0].code)
    assert players[seat].view["can_call_off"]
    await players[seat].send(type="call_off")
    for viewer in (*players, watcher):
        update = await viewer.next()
        (event,), view = update["events"], update["view"]
        assert (event["kind"], event["seat"], event["called_off"]) == ("abandon", seat, True)
        assert (view["phase"], view["winner"], view["ending"], view["score"]) == (
            "over",
            None,
            "called_off",
            [0, 0],
        )
    assert (await players[seat].ask(type="call_off"))["reason"] == "game_over"

    await forget_all(wire, *players, watcher)
    again = await wire.enter(**players[0].resume)
    record = (await again.ask(type="record"))["record"]
    assert (again.view, record["winner"], record["ending"]) == (players[0].view, None, "called_off")


@pytest.mark.parametrize(
    ("rooms", "script"),
    [("hall foyer", "A end_turn; B end_turn"), ("hall hall", "A set_trap, detonate hall")],
)
async def test_it_is_refused_once_both_have_ended_a_turn_or_a_hit_has_landed(wire, rooms, script):
    for player in await wire.table(rooms, script):
        assert "can_call_off" not in player.view
        assert (await player.ask(type="call_off"))["reason"] == "too_late_to_call_off"


async def test_a_watcher_cannot_and_nor_can_a_pupil(wire):
    ada, _ = await wire.table()
    watcher = await wire.enter(type="watch", code=ada.code)
    assert (await watcher.ask(type="call_off"))["code"] == "not_seated"
    pupil = await wire.enter(type="create", name="Cy", lesson=1)
    await pupil.send(type="call_off")
    assert (await pupil.next("error"))["reason"] == "not_in_lesson"

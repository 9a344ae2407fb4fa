"""The server is restored from an older backup."""

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.finished_games import finished_games
from revolver_server.store.backup import back_up_to_file, restore
from revolver_shared.wire.actions import Action
from tests.support.live import told_until
from tests.support.relay import Relay
from tests.support.wire import eventually, play

WENT_BACK = "The server has gone back to an earlier copy of this game. It is shown as it now stands."


@pytest.fixture
def back_up(serve, tmp_path):
    """Gives a second server, which has the first one's games as they are now."""

    async def copy():
        back_up_to_file(tmp_path / "data0", tmp_path / "backup")
        with (tmp_path / "backup").open("rb") as backup:
            restore(tmp_path / "restored", backup)
        return await serve(data=tmp_path / "restored")

    return copy


async def switch(relay, console, restored):
    relay.target_port = restored.port
    relay.cut()
    await told_until(console.game, lambda told: WENT_BACK in told)


async def test_undone_actions_leave_the_log_and_one_in_flight_is_not_played(wire, sit, back_up):
    ada, bo = await wire.table("hall foyer", "A set_trap")
    restored = await back_up()
    await play((ada, bo), "A end_turn; B end_turn")
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        relay.loses = {"up"}
        console.game.act(Action("move", "library"))
        await eventually(lambda: relay.lost)
        await switch(relay, console, restored)
        assert console.log[-2:] == ["You set a trap in the Hall.", WENT_BACK]
        assert (console.state.board.turn, console.state.is_my_move) == (1, True)
        console.game.act(Action("listen"))
        assert (await console.until(lambda state: state.log.seq == 4))[-1] == "You listen."


async def test_a_history_that_is_longer_but_differs_is_noticed(wire, sit, back_up):
    ada, bo = await wire.table("hall foyer", "A end_turn")
    restored = await back_up()
    await play((ada, bo), "B set_trap")
    again = await restored.enter(**bo.resume)
    for room in ("kitchen", "foyer"):
        await again.act("move", room)
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        await switch(relay, console, restored)
        assert console.log[-4:] == ["You end the turn.", "Bo moves.", "Bo moves.", WENT_BACK]


async def test_a_guest_who_is_undone_leaves_the_table_waiting(wire, sit, back_up):
    ada = await wire.enter(type="create", name="Ada")
    restored = await back_up()
    await wire.enter(type="join", code=ada.code, name="Bo")
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        await switch(relay, console, restored)
        assert (console.state.board.phase, console.log) == ("waiting", [WENT_BACK])


@pytest.mark.parametrize("stays", [True, False], ids=["at the table", "in a later run"])
async def test_a_lost_game_goes_on_again_and_only_its_true_ending_counts(wire, sit, back_up, stays):
    ada, bo = await wire.table("hall foyer")
    restored = await back_up()
    await ada.act("resign")
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        await console.until(lambda state: state.replay)
        assert [game.is_won for game in finished_games()] == [False]
        if stays:
            await switch(relay, console, restored)
        else:
            await console.leave()
            relay.target_port = restored.port
            console = await sit(ada, relay.port)
        assert WENT_BACK in console.log and "You resign." not in console.log
        assert ([seat.code for seat in saved_seats.saved_seats()], finished_games()) == ([ada.code], [])

        await (await restored.enter(**bo.resume)).act("resign")
        await console.until(lambda state: state.replay and state.scores.other_games is not None)
        assert ([game.is_won for game in finished_games()], console.state.all_time) == ([True], (1, 0))


async def test_another_ending_that_came_while_the_player_was_away_replaces_the_first(wire, sit, back_up):
    ada, bo = await wire.table("hall foyer")
    restored = await back_up()
    await ada.act("resign")
    await (await restored.enter(**bo.resume)).act("resign")
    for server in (wire, restored):
        console = await sit(ada, server.port)
        await console.until(lambda state: state.replay)
        await console.leave()
    assert [game.is_won for game in finished_games()] == [True]

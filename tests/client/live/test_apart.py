"""A live game whose players come and go, on a real server."""

from functools import partial

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.finished_games import finished_games
from revolver_client.files.saved_seats import Seen
from revolver_client.plain.briefing import Briefing
from revolver_client.screen import private_link
from revolver_shared.qr import qr_blocks
from revolver_shared.sentences import LANGUAGES
from revolver_shared.wire.actions import Action
from tests.support.live import told_until
from tests.support.relay import Relay
from tests.support.screens import painted
from tests.support.wire import eventually, play


async def go_away(wire, client):
    players = wire.server.registry.dealers[client.code].audience.players
    await client.websocket.close()
    await eventually(lambda: client.seated["seat"] not in players)


async def say(client, *texts):
    for text in texts:
        await client.send(type="chat", text=text)
        while (await client.next("chat"))["text"] != text:
            pass


async def test_a_new_device_is_told_what_followed_the_players_own_last_action_with_chat_in_its_place(
    wire, sit
):
    ada, bo = await wire.table("hall foyer")
    await say(bo, "read long ago")
    await play((ada, bo), "A move library, end_turn; B move kitchen")
    await say(bo, "guess")
    await play((ada, bo), "B set_trap")
    console = await sit(ada)
    assert console.news == ["Bo moves.", "Bo says: guess", "Bo sets a trap."]
    assert console.log.index("Bo says: read long ago") == console.log.index("You move to the Library.") - 1


async def test_what_was_shown_is_not_news_again_and_what_came_while_leaving_is(wire, sit):
    ada, bo = await wire.table("hall foyer", "A end_turn; B move kitchen")
    await say(bo, "one")
    await (await sit(ada)).leave()
    console = await sit(ada)
    assert (console.news, console.log.count("Bo says: one")) == (None, 1)

    await bo.act("end_turn")
    await say(bo, "two")
    await console.leave()
    assert saved_seats.saved_seats()[0].seen == Seen(seq=4, said=1, turn=3, is_my_move=True)
    assert (await sit(ada)).news == ["Bo ends the turn.", "Bo says: two"]


async def test_a_host_learns_who_came_and_what_they_said_before_they_went(wire, sit):
    ada = await wire.enter(type="create", name="Ada")
    await (await sit(ada)).leave()
    bo = await wire.enter(type="join", code=ada.code, name="Bo")
    await say(bo, "back soon")
    await go_away(wire, bo)
    news = (await sit(ada)).news
    assert news == ["Bo has taken the other seat.", "Bo says: back soon", "Bo is away. Their seat is kept."]


async def test_each_line_of_chat_is_told_once_across_a_reconnection_and_a_rematch(wire, sit):
    ada, bo = await wire.table("hall foyer", "A end_turn")
    await say(bo, "one")
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        relay.loses = {"down"}
        await say(bo, "two")
        await bo.act("resign")
        relay.cut()
        told = await console.until(lambda state: state.replay)
        assert console.log.index("Bo says: two") == console.log.index("Bo resigns.") - 1
        await bo.send(type="rematch")
        console.game.play_again()
        told += await console.until(lambda state: state.code != ada.code)
        await say(bo, "three")
        told += await console.until(lambda state: state.log.said == 3)
    assert [text for text in told if "says" in text] == ["Bo says: two", "Bo says: three"]


async def test_an_offer_waits_and_its_rematch_is_followed_with_the_chat_that_was_missed(wire, sit, own_home):
    ada, bo = await wire.table("hall foyer", "A resign")
    await go_away(wire, bo)
    console = await sit(ada)
    await console.until(lambda state: state.replay and state.attendance.away)
    console.game.chat("again?")
    console.game.play_again()
    told = await console.until(lambda state: state.attendance.offers)
    assert "Bo is away, and will read it on coming back." in told
    assert told[-1] == "Your offer of a rematch waits for Bo, even if you leave."
    assert f"resume {ada.code}" in (await console.leave())[-1]
    assert saved_seats.saved_seats() == []
    assert [(seat.code, seat.seen.rematch) for seat in saved_seats.finished_seats()] == [
        (ada.code, "offered")
    ]

    bo = await wire.enter(**bo.resume)
    await bo.send(type="rematch", wait=True)
    await bo.next("update")
    await say(bo, "gladly")
    await bo.act("start", "hall")
    console = await sit(ada)
    assert console.game.state.code == bo.code
    assert console.news == ["Your rematch with Bo has begun.", "Bo says: gladly", "Bo hides."]
    assert ([seat.code for seat in saved_seats.saved_seats()], saved_seats.finished_seats()) == (
        [bo.code],
        [],
    )
    assert len(finished_games()) == 1


async def test_a_game_that_is_called_off_leaves_no_replay_and_no_unfinished_seat(wire, sit):
    ada, _ = await wire.table("hall foyer", "A end_turn")
    console = await sit(ada)
    console.game.call_off()
    told = await console.until(lambda state: state.is_over)
    assert told == ["You call the game off.", "The game was called off, and counts for nobody."]
    assert (console.game.state.requests.other, console.game.state.all_time) == (None, (0, 0))
    assert (await console.leave(), saved_seats.saved_seats(), finished_games()) == ([], [], [])


async def test_it_is_too_late_to_call_off_once_both_have_ended_a_turn(wire, sit):
    ada, _ = await wire.table("hall foyer", "A end_turn; B end_turn")
    console = await sit(ada)
    console.game.call_off()
    assert "too late" in (await told_until(console.game, any))[0]
    assert "[O]" not in "".join(console.canvas().lines)


async def test_a_table_that_someone_joins_during_the_question_is_not_withdrawn(wire, sit):
    ada, _ = await wire.table()
    console = await sit(ada)
    console.game.call_off(only_if_unjoined=True)
    assert await told_until(console.game, any) == ["Bo has just joined, so the table stays."]


async def test_the_clock_stands_for_an_absent_host_and_is_unknown_while_the_connection_is_down(wire, sit):
    ada = await wire.enter(type="create", name="Ada", clock=600)
    await go_away(wire, ada)
    bo = await wire.enter(type="join", code=ada.code, name="Bo")
    await bo.act("start", "hall")
    async with Relay(wire.port) as relay:
        console = await sit(bo, relay.port)
        lines, state = console.canvas().lines, console.game.state
        assert "10:00 stopped" in lines[0] and lines[-3].strip() == "Ada has yet to hide, and is away."
        assert "[O] call off" in lines[-1]
        assert list(Briefing(state).waiting())[-1] == "The clock stands still until Ada has come."

        await wire.enter(**ada.resume)
        await console.until(lambda state: not state.countdown.is_stopped)
        assert "stopped" not in console.canvas().lines[0]
        relay.cut()
        await console.until(lambda state: not state.requests.is_connected)
        lines = console.canvas().lines
        assert ":" not in lines[0] and "the clock may be running" in lines[-3]


async def test_the_all_time_score_counts_each_game_once_however_often_it_is_opened(wire, sit):
    for loser, before, after in (("B", (0, 0), (1, 0)), ("A", (1, 0), (1, 1))):
        ada, bo = await wire.table("hall foyer")
        console = await sit(ada)
        await console.until(lambda state: state.scores.other_games is not None)
        assert console.game.state.all_time == before
        if loser == "B":
            await bo.act("resign")
        else:
            console.game.act(Action("resign"))
        await console.until(lambda state: state.replay)
        assert console.game.state.all_time == after
        await console.leave()
    console = await sit(ada)
    await console.until(lambda state: state.replay and state.scores.other_games is not None)
    assert "all time 1-1" in console.canvas().lines[0]


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_all_that_was_missed_and_the_whole_header_are_in_sight_at_80_by_24(wire, sit, lang):
    ada, bo = await wire.table("hall foyer", "A end_turn; B move kitchen, set_trap, end_turn", clock=3600)
    await say(bo, *(f"line{number}" for number in range(5)))
    await go_away(wire, bo)
    console = await sit(ada, lang=lang)
    state, words = console.game.state, console.game.say
    state.scores.other_games, state.scores.series = (128, 117), (10, 12)
    state.clock = state.clock._replace(left_when_read=3599, is_stopped=True)
    canvas = console.canvas()
    header, body = canvas.words_in(0, 0, 80, 1), canvas.words_in(0, 1, 80, 24)
    assert all(text in body for text in (words("away.since"), *(f"line{number}" for number in range(5))))
    assert all(text in header for text in ("Ada", "Bo", words("clock.stopped"), "128", "117", "●●"))
    assert "…" not in header


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_the_private_link_has_the_servers_prefix_and_is_whole_beside_its_qr_code(serve, sit, lang):
    wire = await serve(public_address="https://games.example.org/revolver")
    ada, _ = await wire.table()
    console = await sit(ada, wire.port, lang)
    link, words = await console.game.private_link(), console.game.say
    assert link.url == f"https://games.example.org/revolver/#{ada.code}.{ada.seated['token']}"
    qr = qr_blocks(link.url)
    canvas = painted(partial(private_link.paint, words, link, qr), lang=lang)
    assert [line[: len(qr[0])] for line in canvas.lines[: len(qr)]] == qr
    assert link.url in "".join(canvas.lines)
    assert words("private.warning").split()[-1] in canvas.words_in(0, 0, 80, 24)
    assert ada.seated["token"] not in "".join(console.canvas().lines + console.log)
    for size in ((1, 1), (9, 3), (40, 12)):
        assert len(painted(partial(private_link.paint, words, link, qr), size, lang).lines) == size[1]

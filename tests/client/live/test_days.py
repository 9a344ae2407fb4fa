"""A game over days: the time that is left, claiming the win, and answering ahead."""

import asyncio

import pytest

from revolver_client.game.presence import connection_lost
from revolver_client.game.questions import question
from revolver_client.game.replay import Replay
from revolver_client.language.words import DAY, Words
from revolver_client.live import game as live
from revolver_client.plain.briefing import Briefing
from revolver_shared.sentences import LANGUAGES
from tests.support.live import told_until
from tests.support.storage import run_on


def shown(console, top=0):
    return console.canvas().words_in(0, top, 80, 24)


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (3 * DAY - 1, "3 days"),
        (DAY + 5 * 3600, "1 day and 5 hours"),
        (DAY - 1, "1 day"),
        (3720, "1 hour and 2 minutes"),
        (1, "1 minute"),
    ],
)
def test_days_are_said_as_people_say_them(seconds, said):
    assert Words("en").roughly(seconds) == said


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_the_days_run_out_at_the_table_and_one_key_claims_the_win(wire, sit, lang, monkeypatch):
    monkeypatch.setattr(live, "TICK_SECONDS", 0.05)
    ada, bo = await wire.table("hall foyer", "A end_turn", days=3)
    console, say = await sit(ada, lang=lang), Words(lang)
    assert say("days.terms", time=say.days(3)) in " ".join(console.log)
    assert say("days.left", time=say.days(3)) in shown(console)
    assert question(console.state, "quit") == say("days.confirm_quit")
    assert connection_lost(console.state) == say("connection.lost")
    console.press("w")
    assert await told_until(console.game, bool) == [say("reason.time_remains")]

    run_on(wire, 3 * DAY)
    console.state.deadline = console.state.deadline._replace(left_when_read=0.1)
    assert await told_until(console.game, bool) == [say("days.can_claim", name="Bo")]
    assert f"[W] {say('days.claim')}" in shown(console)
    late = await sit(bo, lang=lang)
    assert say("days.late.you", other="Ada") in list(Briefing(late.state).news())
    assert say("farewell.days_run") in await late.leave()
    await console.until(lambda state: state.attendance.away)
    assert say("away.their_move", name="Bo") not in list(Briefing(console.state).news())

    console.press("w")
    await console.until(lambda state: state.replay)
    replay = Replay(say, console.state.replay.record)
    told = " ".join([*console.log, *(line.text for line in replay.sentences(replay.last))])
    assert say("days.claimed.you") in told and say("days.claimed.them", name="Ada") in told
    assert told.count(say("days.outcome.them", name="Bo")) == 2
    assert say("event.clock.resign.them", name="Bo") not in told


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_an_answer_ahead_is_offered_kept_changed_and_told_of(wire, sit, lang):
    ada, bo = await wire.table("hall foyer", "A set_trap", days=1)
    console, say = await sit(ada, lang=lang), Words(lang)
    console.press(" ")
    await console.until(lambda state: state.board.turn == 2)
    assert say("ahead.offer", name="Bo") in shown(console, top=21)
    for keys, room in (("1", "bedroom"), ("0", None), ("a3", "library")):
        console.press(keys)
        await console.until(lambda state, room=room: state.answer_ahead == room)
    await console.leave()

    await bo.next("update")
    await bo.act("listen")
    assert "ahead" not in (await bo.next("update"))["events"][0]
    console = await sit(ada, lang=lang)
    library = console.state.narrator.room("library")
    assert say("ahead.short", room=library) in shown(console, top=21)
    news = console.log[console.log.index(say("away.since") + ":") + 1 :]
    assert news[:2] == [say("event.listen.them", name="Bo"), say("ahead.used", room=library)]

    await bo.act("listen")
    await told_until(console.game, lambda told: console.state.is_my_move or len(told) == 2)
    assert console.log[-1] == say("ahead.used", room=library)
    await bo.next("update")
    await bo.act("end_turn")
    await console.until(lambda state: state.is_my_move)
    console.press("  ")
    await console.until(lambda state: state.board.turn == 4)
    assert console.screen.controls.is_answering_ahead


@pytest.mark.parametrize(("terms", "is_offered"), [({}, True), ({"clock": 600}, False)])
async def test_without_days_it_is_offered_only_while_the_other_is_away(wire, sit, terms, is_offered):
    ada, bo = await wire.table("hall foyer", "A end_turn", **terms)
    console = await sit(ada)
    assert not console.screen.controls.is_answering_ahead
    await bo.websocket.close()
    await console.until(lambda state: state.attendance.away)
    assert console.screen.controls.is_answering_ahead == is_offered


async def test_the_line_mode_asks_only_at_a_terminal_and_a_pipe_has_words(wire, processes):
    ada, _ = await wire.table("hall foyer", days=2)
    link = f"http://127.0.0.1:{wire.port}/#{ada.code}.{ada.seated['token']}"
    typed = "ahead library\nend turn\nahead kitchen\nanswer ahead 1\ntake back\nپاسخ از پیش کتابخانه\nclaim\n"
    _, output = await asyncio.to_thread(processes.run, "resume", link, typed=typed)
    assert output.split("Type menu whenever")[1].splitlines()[1:-2] == [
        "You can answer ahead once your turn has ended.",
        "You end the turn.",
        "Bo has 2 days left to move.",
        "The Hall has no door to the Kitchen.",
        "If Bo listens, you will answer that you are next to the Bedroom.",
        "Your answer is taken back. If Bo listens, the game waits for you.",
        "If Bo listens, you will answer that you are next to the Library.",
        "Your opponent has not run out of time.",
    ]

    terminal = processes.terminal("resume", link, "--plain", size=(200, 50))
    await asyncio.to_thread(terminal.see, "next to the Library")
    await asyncio.to_thread(terminal.do, "take back\n", "Your answer is taken back")
    assert "Type Bedroom" not in await asyncio.to_thread(terminal.do, "where\n", "You are in the Hall")
    terminal.kill()
    terminal = processes.terminal("resume", link, "--plain", size=(200, 50))
    await asyncio.to_thread(terminal.see, "Type Bedroom, Library or Balcony")
    await asyncio.to_thread(terminal.do, "balcony\n", "next to the Balcony")

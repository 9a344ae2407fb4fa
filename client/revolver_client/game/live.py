"""The one owner of the game that is being played, and the only reader of its frames.

All flows one way:

    server ──► Session ──► LiveGame.next_change ──► GameState ──► front end
       ▲                      └──► the seats file, the replay         │
       └────── Session ◄── LiveGame.act, .chat, .ask ◄────────────────┘

A game's states, each entered by the frame that is named:

    waiting ─update─► setup ─update─► playing ─update─► over ─record─► replayed ─seated─► a new game

In any of them the session may be reconnecting. The greeting that ends that is followed by the whole history,
of which only the unseen part is told, and an action that was in flight is sent again under the same number.
A game that is called off has no record. The seat is saved from its greeting until its replay is.
"""

import asyncio
import time
from contextlib import suppress
from typing import Literal, Self

from revolver_client.game import company, log
from revolver_client.game.archive import Archive
from revolver_client.game.arrival import Arrival
from revolver_client.game.lasting import Counted, count_other_games
from revolver_client.game.moving import Moving, moving
from revolver_client.game.narration import Sentence
from revolver_client.game.progress import suggestion
from revolver_client.game.replay import Replay
from revolver_client.game.state import Change, GameState
from revolver_client.language.words import Words
from revolver_client.net.session import (
    Disconnected,
    Ended,
    Received,
    Reconnected,
    Session,
    SessionEvent,
    answered_by,
)
from revolver_shared.actions import Action
from revolver_shared.failure import Failure
from revolver_shared.messages import Error, Message, Seated, Update, Watching
from revolver_shared.record import Record
from revolver_shared.requests import AskRematch, Request
from revolver_shared.text import LONGEST_CHAT, is_blank

RETRY_SECONDS = 1.0

_Item = SessionEvent | Counted | Change


class LiveGame:
    """Front ends read `state`, wait on `next_change`, and call `act`, `chat` and `ask`."""

    def __init__(self, say: Words, session: Session, archive: Archive | None) -> None:
        self.say = say
        self._own = archive.embedded if archive else None  # the server that this client runs
        self.state = GameState(say, session.greeting, is_hosted_here=bool(self._own))
        self._session = session
        self._archive = archive  # None where nothing is to be kept
        self._queue: asyncio.Queue[_Item] = asyncio.Queue()
        self._record_wanted = ""  # the code last asked for; an older server does not repeat it
        self._delayed: int | None = None  # the number of an action of whose delay the player has been told
        self._arrival: Arrival | None = None  # while `begin` is under way

    @classmethod
    async def begin(cls, say: Words, session: Session, archive: Archive | None = None) -> Self:
        """Returns once there is a position to show."""
        game = cls(say, session, archive)
        game._queue.put_nowait(Received(session.greeting, time.monotonic()))
        session.start(game._queue.put_nowait)
        await game._arrive()
        return game

    def act(self, action: Action) -> None:
        """Send a legal action. For any other, the reason comes as an aside."""
        state = self.state
        if action in state.legal:
            state.sent, state.hint = action, None
            self._send_action()
        elif not state.is_connected:
            self.warn("connection.not_now")
        elif state.sent:
            self.warn("connection.in_flight")
        else:
            self._request({"type": "why_not", "action": action.to_json()})

    def chat(self, text: str) -> None:
        if len(text) > LONGEST_CHAT:
            self.warn("chat.too_long", most=LONGEST_CHAT)
        elif is_blank(text):
            return
        elif why := company.why_chat_is_lost(self.state):
            self._put_aside(why)
        else:
            self._request({"type": "chat", "text": text})

    def ask(self, what: Literal["hint", "rematch"]) -> None:
        if what == "rematch":
            return self.play_again()
        self._request({"type": what})

    def play_again(self, strength: int | None = None) -> None:
        """Offer a rematch, or accept one. A `strength` is the computer's from then on."""
        if strength and not self.state.can_change_level:
            return self.warn("terms.no_other_level")
        self.state.has_offered |= self.state.is_over
        if self._archive:  # the seat must be on the disk before the server can begin the next game
            self.remark(*self._archive.follow(self.state, self._session.connection))
        request: AskRematch = {"type": "rematch", "wait": True}
        self._request({**request, "strength": strength} if strength else request)

    def call_off(self, only_if_unjoined: bool = False) -> None:
        """Or withdraw the table, if nobody has joined it. Where it cannot be done, the reason is an aside."""
        state = self.state
        if only_if_unjoined and state.opponent:  # they sat down while the player was being asked
            self.warn("withdraw.joined", name=state.opponent)
        elif state.can_call_off:
            self._request({"type": "call_off"})
        elif not state.token:
            self.warn("error.not_seated")
        elif state.is_over or state.lesson:
            self.warn("reason.game_over" if state.is_over else "reason.not_in_lesson")
        else:
            self.warn("reason.too_late_to_call_off" if state.keeps_chat else "call_off.lacking")

    def private_link(self) -> Moving | None:
        """Where there is none, the reason is an aside."""
        state = self.state
        if state.token and state.has_link:
            return moving(state, state.token, self._session.connection, self._own)
        self.warn("private.only_here" if state.token else "error.not_seated")
        return None

    def go_on(self) -> None:
        """Take a finished lesson's next step. The front end then leaves, as if the player had quit."""
        self.state.goes_on = self.state.next_step is not None

    def warn(self, key: str, **facts: object) -> None:
        """An aside of the client's own, such as why nothing was sent. It takes its turn among the changes."""
        self._put_aside(self.say(key, **facts))

    def remark(self, *sentences: Sentence) -> None:
        """The same, for the log."""
        self._queue.put_nowait(Change("remark", sentences))

    async def next_change(self, computer_waits_until: float = 0) -> Change:
        """Raises `Failure` when the game cannot go on. Safe to cancel, but for the computer's wait."""
        event = await self._queue.get()
        if (pause := computer_waits_until - time.monotonic()) > 0 and self._is_by_the_computer(event):
            await asyncio.sleep(pause)
        return self._apply(event)

    def catch_up(self) -> None:
        """On leaving: take in what has already come, so that the player's files are true to it."""
        with suppress(Failure):
            while not self._queue.empty():
                self._apply(self._queue.get_nowait(), is_shown=False)

    async def _arrive(self) -> None:
        arrival = self._arrival = Arrival()
        self._await_whole_greeting()
        while self.state.seq < 0 or arrival.pongs_due:
            await self.next_change()
        state, self._arrival = self.state, None
        if self._session.request["type"] == "resume" and state.board.viewer is not None:
            arrival.mark_news(state, state.board.viewer, self._archive.as_left if self._archive else None)
        log.write(state.log, arrival.standing)
        state.note_seen(is_shown=True)
        self._count_other_games()

    def _await_whole_greeting(self) -> None:
        if self._arrival and self.state.keeps_chat and self._session.request["type"] != "create":
            self._arrival.pongs_due += 1
            self._session.send({"type": "ping"})

    def _count_other_games(self) -> None:
        if self._archive and self.state.rival and not self._arrival:
            count_other_games(self.state.rival, self.state.code, self._queue.put_nowait)

    def _put_aside(self, text: str) -> None:
        self.state.asked = "aside"
        self._queue.put_nowait(_aside(text))

    def _apply(self, event: _Item, is_shown: bool = True) -> Change:
        change = self._take(event)
        if change.kind == "aside":
            self.state.asked = None
        if not self._arrival and self.state.seq >= 0:
            self.state.note_seen(is_shown)
        if self._archive:
            warnings = self._archive.follow(self.state, self._session.connection)
            change = change._replace(sentences=[*change.sentences, *warnings])
        if self._arrival and change.kind == "standing":
            self._arrival.standing += change.sentences
        elif change.kind not in ("hint", "aside"):
            log.write(self.state.log, change.sentences)
        return change

    def _request(self, request: Request) -> None:
        if not self.state.is_connected:
            return self.warn("connection.not_now")
        self.state.asked = request["type"]
        self._session.send(request)

    def _send_action(self) -> None:
        if action := self.state.sent:
            self._session.send({"type": "act", "n": self.state.number, "action": action.to_json()})

    def _is_by_the_computer(self, event: _Item) -> bool:
        state = self.state
        if not (isinstance(event, Received) and event.frame["type"] == "update"):
            return False
        is_opponents = any(first["seat"] != state.board.viewer for first in event.frame["events"][:1])
        return is_opponents and state.is_against_a_program and state.board.turn > 0

    def _take(self, event: _Item) -> Change:
        match event:
            case Received(frame, at):
                return self._read(frame, at)
            case Reconnected():
                self._set_connected(True)
                return _remark(self.say("connection.back"))
            case Disconnected(failure):
                self._set_connected(False)
                lost = self.say("table.closed" if self.state.is_over else "connection.lost")
                why = self.say.failure(failure) if failure else lost
                return Change("standing", [Sentence(why, "warning")])
            case Counted(code, score):
                if code == self.state.code:
                    self.state.other_games = score
                return Change("lasting")
            case Ended(failure):
                raise failure
        return event

    def _set_connected(self, is_connected: bool) -> None:
        state = self.state
        state.is_connected, state.asked, state.away = is_connected, None, set()
        state.rematch_offers = {seat: True for seat, waits in state.rematch_offers.items() if waits}
        state.countdown = state.countdown and state.countdown.stopped()  # until the server says otherwise
        if self._arrival:
            self._arrival.pongs_due = 0

    def _read(self, frame: Message, received_at: float) -> Change:
        state, say = self.state, self.say
        is_own = frame.get("seat", state.board.viewer) == state.board.viewer
        if frame["type"] == state.asked and is_own:
            state.asked = None
        match frame["type"]:
            case "seated" | "watching":
                return self._greeted(frame)
            case "update":
                return self._updated(frame, received_at)
            case "record":
                return self._recorded(frame["record"], frame.get("code", self._record_wanted))
            case "pong" | "error" if self._arrival and "ping" in answered_by(frame):
                self._arrival.pongs_due = max(0, self._arrival.pongs_due - 1)
            case "error":
                return self._refused(frame)
            case "why_not":
                return _aside(
                    state.narrator.why_not(frame["reason"] or "", Action.from_json(frame["action"]))
                )
            case "hint" if frame["seq"] == state.seq:
                state.hint = Action.from_json(frame["action"])
                return Change("hint", [Sentence(state.narrator.hint(frame))])
            case "hint" if state.is_my_move:  # the computer's start crossed with it
                self.ask("hint")
            case "presence":
                return Change("standing", list(company.present(state, frame)))
            case "chat":
                return Change("remark", list(company.heard(state, frame)))
            case "chat_log":
                return Change("remark", company.kept(state, frame))
            case "clock":
                state.read_clock(frame["clock"], received_at)
                return Change("standing")
            case "stand_in":
                return Change("remark", [Sentence(say("stand_in.failure"), "warning")])
            case "rematch" if frame.get("begun"):
                self.ask("rematch")
                self._await_whole_greeting()
            case "rematch":
                return Change("standing", list(company.offered(state, frame)))
        return Change("remark")

    def _greeted(self, greeting: Seated | Watching) -> Change:
        if greeting["code"] == self.state.code and self.state.seq >= 0:
            self.state.come_back(greeting)
            return Change("remark")
        before, self._delayed = self.state, None
        self.state = GameState(self.say, greeting, before.is_hosted_here)
        if self._arrival:  # nothing of the game before has been shown
            self._arrival.standing, self._arrival.is_at_rematch = [], before.code != greeting["code"]
        else:
            self.state.said = before.said
        stands_in = greeting.get("stands_in") or greeting.get("stands_in_for")
        return Change("new_game", [Sentence(self.say("stand_in.mansion"), "warning")] if stands_in else [])

    def _updated(self, update: Update, received_at: float) -> Change:
        state, has_come_back, rival = self.state, self.state.awaits_history, self.state.rival
        change = state.advance(update, received_at)
        if state.rival != rival:
            self._count_other_games()
        if has_come_back:
            self._send_action()
        if state.is_over and state.asked == "call_off":
            state.asked = None
        if state.is_over and not state.replay and state.board.ending != "called_off":
            self._record_wanted = state.code
            self._request({"type": "record", "code": state.code})
        return change

    def _recorded(self, record: Record, code: str) -> Change:
        state = self.state
        if code != state.code:  # a rematch began while it was on its way
            told = [self._archive.keep_late(record, code, state)] if self._archive else []
            self._count_other_games()
            return Change("remark", told)
        state.replay = Replay(self.say, record)
        told = [] if state.lesson else [Sentence(text, "own") for text in state.replay.review.told()]
        if state.computer and (next_level := suggestion(self.say, (code, record))):
            told.append(Sentence(next_level))
        return Change("replay", told)

    def _refused(self, error: Error) -> Change:
        state, say, code, action = self.state, self.say, error["code"], self.state.sent
        if code == "stale":  # an update has settled that action already, and another may be in flight
            return _aside(say("error.stale")) if state.clock and not action else Change("remark")
        if error.get("about", "act") == "act":
            if action and code in ("unavailable", "rate_limited"):
                return self._try_again(code)
            state.sent = None
        if code == "illegal_action":
            return _aside(state.narrator.why_not(error.get("reason", ""), action))
        return _aside(say(f"error.{code}") if say.has(f"error.{code}") else error["message"])

    def _try_again(self, code: str) -> Change:
        asyncio.get_running_loop().call_later(RETRY_SECONDS, self._send_action)
        is_told, self._delayed = self._delayed == self.state.number, self.state.number
        return Change("aside") if is_told else _aside(self.say(f"connection.{code}"))


def _remark(text: str) -> Change:
    return Change("remark", [Sentence(text)])


def _aside(text: str) -> Change:
    return Change("aside", [Sentence(text, "warning")])

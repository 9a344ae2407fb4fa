"""The one owner of the game that is being played, and the only reader of its frames.

All flows one way:

    server ──► Session ──► LiveGame.next_change ──► GameState ──► front end
       ▲                      └──► the seats file, the replay         │
       └────── Session ◄── LiveGame.act, .chat, .ask ◄────────────────┘

A game's states, each entered by the frame that is named:

    waiting ─update─► setup ─update─► playing ─update─► over ─record─► replayed ─seated─► a new game

In any of them the session may be reconnecting. The greeting that ends that is followed by the whole history,
of which only the unseen part is told, and an action that was in flight is sent again under the same number.
The seat is saved from its greeting until its replay is.
"""

import asyncio
import time
from contextlib import suppress
from typing import Literal, Self

from revolver_client.game.archive import Archive
from revolver_client.game.narration import Sentence
from revolver_client.game.progress import suggestion
from revolver_client.game.replay import Replay
from revolver_client.game.state import Change, GameState
from revolver_client.language.words import Words
from revolver_client.net.session import Disconnected, Ended, Received, Reconnected, Session, SessionEvent
from revolver_shared.actions import Action
from revolver_shared.failure import Failure
from revolver_shared.messages import Error, Message, Seated, Update, Watching
from revolver_shared.record import Record
from revolver_shared.requests import Request
from revolver_shared.text import LONGEST_CHAT, is_blank

LONGEST_LOG = 5_000
RETRY_SECONDS = 1.0


class LiveGame:
    """Front ends read `state`, wait on `next_change`, and call `act`, `chat` and `ask`."""

    def __init__(self, say: Words, session: Session, archive: Archive | None) -> None:
        self.say = say
        self.state = GameState(say, session.greeting)
        self._session = session
        self._archive = archive  # None where nothing is to be kept
        self._queue: asyncio.Queue[SessionEvent | Change] = asyncio.Queue()
        self._record_wanted = ""  # the code last asked for; an older server does not repeat it
        self._delayed: int | None = None  # the number of an action of whose delay the player has been told

    @classmethod
    async def begin(cls, say: Words, session: Session, archive: Archive | None = None) -> Self:
        """Returns once there is a position to show."""
        game = cls(say, session, archive)
        game._queue.put_nowait(Received(session.greeting, time.monotonic()))
        session.start(game._queue.put_nowait)
        while (await game.next_change()).kind != "position":
            pass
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
        elif not is_blank(text):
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
        self._request({"type": "rematch", "strength": strength} if strength else {"type": "rematch"})

    def go_on(self) -> None:
        """Take a finished lesson's next step. The front end then leaves, as if the player had quit."""
        self.state.goes_on = self.state.next_step is not None

    def warn(self, key: str, **facts: object) -> None:
        """An aside of the client's own, such as why nothing was sent. It takes its turn among the changes."""
        self.state.asked = "aside"
        self._queue.put_nowait(_aside(self.say(key, **facts)))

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
                self._apply(self._queue.get_nowait())

    def _apply(self, event: SessionEvent | Change) -> Change:
        change = self._take(event)
        if change.kind == "aside":
            self.state.asked = None
        if self._archive:
            warnings = self._archive.follow(self.state, self._session.connection)
            change = change._replace(sentences=[*change.sentences, *warnings])
        if change.kind not in ("hint", "aside"):
            self.state.log += change.sentences
            del self.state.log[:-LONGEST_LOG]
        return change

    def _request(self, request: Request) -> None:
        if not self.state.is_connected:
            return self.warn("connection.not_now")
        self.state.asked = request["type"]
        self._session.send(request)

    def _send_action(self) -> None:
        if action := self.state.sent:
            self._session.send({"type": "act", "n": self.state.number, "action": action.to_json()})

    def _is_by_the_computer(self, event: SessionEvent | Change) -> bool:
        state = self.state
        if not (isinstance(event, Received) and event.frame["type"] == "update"):
            return False
        is_opponents = any(first["seat"] != state.board.viewer for first in event.frame["events"][:1])
        return is_opponents and state.is_against_a_program and state.board.turn > 0

    def _take(self, event: SessionEvent | Change) -> Change:
        match event:
            case Received(frame, at):
                return self._read(frame, at)
            case Reconnected():
                self._set_connected(True)
                return _remark(self.say("connection.back"))
            case Disconnected(failure):
                self._set_connected(False)
                lost = self.say("table.closed" if self.state.is_over else "connection.lost")
                return Change("remark", [Sentence(self.say.failure(failure) if failure else lost, "warning")])
            case Ended(failure):
                raise failure
        return event

    def _set_connected(self, is_connected: bool) -> None:
        state = self.state
        state.is_connected, state.asked, state.away, state.rematch_offers = is_connected, None, set(), set()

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
                return self._present(frame["seat"], frame["here"])
            case "chat":
                said = say(
                    "chat.line", name=state.board.name(frame["seat"]), text=frame["text"][:LONGEST_CHAT]
                )
                return Change("remark", [Sentence(said, "chat")])
            case "stand_in":
                return Change("remark", [Sentence(say("stand_in.failure"), "warning")])
            case "rematch" if frame.get("begun"):
                self.ask("rematch")
            case "rematch":
                state.rematch_offers.add(frame["seat"])
                key = "rematch.offered" if is_own else "rematch.asked"
                return _remark(say(key, name=state.board.name(frame["seat"])))
        return Change("remark")

    def _greeted(self, greeting: Seated | Watching) -> Change:
        if greeting["code"] == self.state.code and self.state.seq >= 0:
            self.state.awaits_history = True
            return Change("remark")
        self.state, self._delayed = GameState(self.say, greeting), None
        stands_in = greeting.get("stands_in") or greeting.get("stands_in_for")
        return Change("new_game", [Sentence(self.say("stand_in.mansion"), "warning")] if stands_in else [])

    def _updated(self, update: Update, received_at: float) -> Change:
        state, has_come_back = self.state, self.state.awaits_history
        change = state.advance(update, received_at)
        if has_come_back:
            self._send_action()
        if state.is_over and not state.replay:
            self._record_wanted = state.code
            self._request({"type": "record", "code": state.code})
        return change

    def _recorded(self, record: Record, code: str) -> Change:
        state = self.state
        if code != state.code:  # a rematch began while it was on its way
            return Change(
                "remark", [self._archive.keep_late(record, code, self.say)] if self._archive else []
            )
        state.replay = Replay(self.say, record)
        told = [] if state.lesson else [Sentence(text, "own") for text in state.replay.review.told()]
        if state.computer and (next_level := suggestion(self.say, (code, record))):
            told.append(Sentence(next_level))
        return Change("replay", told)

    def _refused(self, error: Error) -> Change:
        state, say, code, action = self.state, self.say, error["code"], self.state.sent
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

    def _present(self, seat: int, here: bool) -> Change:
        state = self.state
        state.away = state.away - {seat} if here else state.away | {seat}
        state.rematch_offers.discard(seat)
        gone = "left" if state.is_over else "away"
        return _remark(self.say(f"presence.{'back' if here else gone}", name=state.board.name(seat)))


def _remark(text: str) -> Change:
    return Change("remark", [Sentence(text)])


def _aside(text: str) -> Change:
    return Change("aside", [Sentence(text, "warning")])

"""The one owner of the game that is being played, and the only reader of its frames.

All flows one way:

    server ──► Session ──► LiveGame.next_change ──► GameState ──► front end
       ▲                      └──► the seats file, the replay         │
       └────── Session ◄── LiveGame.act, .chat, .ask_for_hint ◄───────┘

A game's states, each entered by the frame that is named:

    waiting ─update─► setup ─update─► playing ─update─► over ─record─► replayed ─seated─► a new game

In any of them the session may be reconnecting. The greeting that ends that is followed by the whole history,
of which only the unseen part is told, and an action that was in flight is sent again under the same number.
If the history lacks something that was shown, the server has gone back to a backup, and the state starts
afresh. A game that is called off has no record. The seat is saved from its greeting until its replay is.
"""

import asyncio
import math
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from revolver_client.files import muted
from revolver_client.game import chat, presence, slow_game
from revolver_client.game.afterthoughts import afterthoughts
from revolver_client.game.clock import Clock
from revolver_client.game.narration import Sentence
from revolver_client.game.replay import Replay
from revolver_client.game.state import Change, GameState
from revolver_client.language.words import Words
from revolver_client.live.all_time import Counted, count_other_games
from revolver_client.live.archive import Archive
from revolver_client.live.arrival import Arrival
from revolver_client.live.next_level import suggestion
from revolver_client.live.private_link import ShownLink, link_to_seat
from revolver_client.net.session import (
    Disconnected,
    Ended,
    Received,
    Reconnected,
    Session,
    SessionEvent,
    answered_by,
)
from revolver_shared.failure import Failure
from revolver_shared.text import LONGEST_CHAT, is_blank
from revolver_shared.wire.actions import Action
from revolver_shared.wire.messages import Chat, ChatLog, Error, Hint, Message, Seated, Update, Watching
from revolver_shared.wire.record import Record
from revolver_shared.wire.requests import AskRematch, Request

RETRY_SECONDS = 1.0
TICK_SECONDS = 1.0  # in a timed game, between looks at the device's clock
JUMP_SECONDS = 3.0  # a longer gap between two looks means that the machine slept, or its clock was set

_Item = SessionEvent | Counted | Change


class LiveGame:
    """Front ends read `state`, wait on `next_change`, and call the player's requests, such as `act`."""

    def __init__(self, say: Words, session: Session, archive: Archive | None) -> None:
        self.say = say
        self.goes_on = False  # the player leaves a finished lesson for its next step
        self._own = archive.embedded if archive else None  # the server that this client runs
        self.state = GameState(say, session.greeting, is_hosted_here=bool(self._own))
        self._session = session
        self._archive = archive  # None where nothing is to be kept
        self._queue: asyncio.Queue[_Item] = asyncio.Queue()
        self._greeting = session.greeting  # the latest that has been read
        self._chat_in_flight = ""
        self._delayed: int | None = None  # the number of an action of whose delay the player has been told
        self._arrival: Arrival | None = None  # while `begin` is under way
        self._awake_at: float | None = None  # at the last look at the device's clock, in a timed game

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
            state.requests.action, state.choices = action, state.choices._replace(hint=None)
            self._send_action()
        elif not state.requests.is_connected:
            self.warn("connection.not_now")
        elif state.requests.action:
            self.warn("connection.in_flight")
        else:
            self._request({"type": "why_not", "action": action.to_json()})

    def chat(self, text: str) -> None:
        """Send a line. One that does not get through is left in `requests.unsent_chat`."""
        requests = self.state.requests
        if len(text) > LONGEST_CHAT:
            self.warn("chat.too_long", most=LONGEST_CHAT)
        elif not is_blank(text):
            self._chat_in_flight, requests.unsent_chat = (text, "") if requests.is_connected else ("", text)
            self._request({"type": "chat", "text": text})

    def ask_for_hint(self) -> None:
        self._request({"type": "hint"})

    def play_again(self, strength: int | None = None) -> None:
        """Offer a rematch, or accept one. A `strength` is the computer's from then on."""
        if strength and not self.state.table.strength:
            return self.warn("terms.no_other_level")
        self.state.attendance.has_offered |= self.state.is_over
        if self._archive:  # the seat must be on the disk before the server can begin the next game
            self.remark(*self._archive.follow(self.state, self._session.connection))
        request: AskRematch = {"type": "rematch", "wait": True}
        self._request({**request, "strength": strength} if strength else request)

    def decline(self) -> None:
        """Decline an offer of a rematch, or take back the player's own."""
        self._request({"type": "decline", "code": self.state.code})

    def claim_win(self) -> None:
        self._request({"type": "claim_win"})

    def answer_ahead(self, room: str | None) -> None:
        """Choose the room to name if the opponent listens. None takes the choice back."""
        state = self.state
        is_too_soon = state.board.phase == "playing" and state.board.active == state.board.viewer
        if is_too_soon and room:  # the player's next action would wipe it
            self.warn("ahead.not_on_your_move")
        elif room and state.rooms_to_answer_ahead and room not in state.rooms_to_answer_ahead:
            self.warn(
                "reason.no_door", here=state.narrator.room(state.board.room), room=state.narrator.room(room)
            )
        else:
            self._request({"type": "answer_ahead", "room": room})

    def mute(self, is_muted: bool) -> None:
        """Hide the opponent's chat, or show it again. It holds for every game against that name."""
        state = self.state
        if not state.can_mute:
            return self.warn("mute.nobody")
        state.is_muted = is_muted
        if is_muted:
            state.log.strike_out_chat(state.board.seats[1])
        self.remark(Sentence(self.say("mute.on" if is_muted else "mute.off", name=state.opponent)))
        try:
            muted.set_muted(state.opponent, is_muted)
        except Failure as failure:
            self.remark(Sentence(self.say.failure(failure), "warning"))

    def call_off(self, only_if_unjoined: bool = False) -> None:
        """Call the game off, or withdraw a table that nobody has joined. A refusal comes as an aside."""
        if only_if_unjoined and self.state.opponent:  # they sat down while the player was being asked
            self.warn("withdraw.joined", name=self.state.opponent)
        else:
            self._request({"type": "call_off"})

    async def private_link(self) -> ShownLink | None:
        """The seat's link. Where there is none, the reason comes as an aside."""
        table = self.state.table
        if not (table.token and table.has_private_link):
            self.warn("private_link.only_here" if table.token else "error.not_seated")
        elif self._session.connection.key and not self.state.requests.is_connected:
            self.warn("connection.not_now")
        else:
            try:
                return await link_to_seat(self.state, table.token, self._session.connection, self._own)
            except Failure as failure:
                self._queue.put_nowait(_aside(self.say.failure(failure)))
        return None

    def go_on(self) -> None:
        """Take a finished lesson's next step. The front end then leaves, as if the player had quit."""
        self.goes_on = self.state.next_step is not None

    def warn(self, key: str, **facts: object) -> None:
        """An aside of the client's own, such as why nothing was sent. It takes its turn among the changes."""
        self.state.requests.other = "aside"
        self._queue.put_nowait(_aside(self.say(key, **facts)))

    def remark(self, *sentences: Sentence) -> None:
        """Add to the log, in turn with the other changes."""
        self._queue.put_nowait(Change("remark", sentences))

    async def next_change(self, computer_waits_until: float = 0) -> Change:
        """Raises `Failure` when the game cannot go on. Safe to cancel, but for the computer's wait."""
        item = await self._next_item()
        if (pause := computer_waits_until - time.monotonic()) > 0 and self._is_by_the_computer(item):
            await asyncio.sleep(pause)
        return self._apply(item)

    def catch_up(self) -> None:
        """Take in what has already come as the player leaves, so that the player's files are true to it."""
        with suppress(Failure):
            while not self._queue.empty():
                self._apply(self._queue.get_nowait(), is_shown=False)

    async def _arrive(self) -> None:
        arrival = self._arrival = Arrival()
        self._await_whole_greeting()
        while not self.state.has_position or arrival.pongs_due:
            await self.next_change()
        state, archive, self._arrival = self.state, self._archive, None
        if self._session.request["type"] == "resume" and state.board.viewer is not None:
            arrival.mark_news(state, state.board.viewer, archive.as_left if archive else None)
        state.log.write(arrival.table_news)
        if archive:
            archive.note_seen(state, is_shown=True)
        self.count_other_games()

    def _await_whole_greeting(self) -> None:
        if self._arrival and self.state.table.token and self._session.request["type"] != "create":
            self._arrival.pongs_due += 1
            self._session.send({"type": "ping"})

    def count_other_games(self) -> None:
        if self._archive and not self._arrival:
            count_other_games(self.state, self._queue.put_nowait)

    async def _next_item(self) -> _Item:
        while True:
            self._notice_sleep()
            if self._queue.empty() and (deadline := self._deadline_a_minute_on()):
                return self._read_deadline(deadline)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS if self._is_timed else None):
                    return await self._queue.get()

    @property
    def _is_timed(self) -> bool:
        return bool(self.state.countdown or self.state.time_left)

    def _deadline_a_minute_on(self) -> Clock | None:
        """A new reading of the days to move, if they now show another minute or have just run out."""
        if not (self.state.deadline and self.state.time_left):
            return None
        deadline = self.state.deadline.read_again(time.monotonic())
        is_same_minute = math.ceil(deadline.left_when_read / 60) == math.ceil(self.state.time_left / 60)
        return None if is_same_minute else deadline

    def _read_deadline(self, deadline: Clock) -> Change:
        had_time, self.state.deadline = self.state.time_left, deadline
        return _table_news(slow_game.time_left(self.state) if had_time and not self.state.time_left else ())

    def _notice_sleep(self) -> None:
        """Read the table's clock again after a sleep, which `time.monotonic` may not have counted."""
        before, self._awake_at = self._awake_at, time.time() if self._is_timed else None
        if not (before and self._awake_at) or abs(self._awake_at - before) < JUMP_SECONDS:
            return
        if token := self.state.table.token:
            self._session.send({"type": "peek", "code": self.state.code, "token": token})
        else:
            self._session.connection.cut()  # a watcher cannot peek, but is told the clock on coming back

    def _request(self, request: Request) -> None:
        if not self.state.requests.is_connected:
            return self.warn("connection.not_now")
        self.state.requests.other = request["type"]
        self._session.send(request)

    def _send_action(self) -> None:
        if action := self.state.requests.action:
            self._session.send({"type": "act", "n": self.state.choices.number, "action": action.to_json()})

    def _is_by_the_computer(self, item: _Item) -> bool:
        board = self.state.board
        if not (isinstance(item, Received) and item.frame["type"] == "update"):
            return False
        is_opponents = any(first["seat"] != board.viewer for first in item.frame["events"][:1])
        return is_opponents and self.state.table.is_against_a_program and board.turn > 0

    def _apply(self, item: _Item, is_shown: bool = True) -> Change:
        change = self._take(item)
        if change.kind == "aside":
            self.state.requests.other = None
        if self._archive:
            change = change._replace(
                sentences=[*change.sentences, *self._save(self._archive, change, is_shown)]
            )
        if self._arrival and change.kind == "table":
            self._arrival.table_news += change.sentences
        elif change.kind not in ("hint", "aside"):
            self.state.log.write(change.sentences)
        return change

    def _save(self, archive: Archive, change: Change, is_shown: bool) -> list[Sentence]:
        """Keep the player's files true to the change. Returns what there is to tell of them."""
        state = self.state
        if change.kind == "went_back":
            archive.note_going_back(state)
        if state.has_position and not self._arrival:
            archive.note_seen(state, is_shown)
        told = archive.follow(state, self._session.connection)
        if change.kind == "replay" and state.table.strength and (level := suggestion(self.say, state.code)):
            told.append(Sentence(level))
        return told

    def _take(self, item: _Item) -> Change:
        match item:
            case Received(frame, at):
                return self._read(frame, at)
            case Reconnected():
                self._set_connected(True)
                return Change("remark", [Sentence(self.say("connection.back"))])
            case Disconnected(failure):
                self._set_connected(False)
                why = self.say.failure(failure) if failure else presence.connection_lost(self.state)
                return Change("table", [Sentence(why, "warning")])
            case Counted(code, score):
                if code == self.state.code:
                    self.state.scores.other_games = score
                return Change("all_time")
            case Ended(failure):
                raise failure
        return item

    def _set_connected(self, is_connected: bool) -> None:
        self.state.requests.is_connected, self.state.requests.other = is_connected, None
        self.state.attendance.forget_presence()
        self._keep_unsent_chat()
        if self._arrival:
            self._arrival.pongs_due = 0

    def _keep_unsent_chat(self) -> None:
        if self._chat_in_flight:
            self.state.requests.unsent_chat, self._chat_in_flight = self._chat_in_flight, ""

    def _read(self, frame: Message, received_at: float) -> Change:
        state = self.state
        is_own = frame.get("seat", state.board.viewer) == state.board.viewer
        if frame["type"] not in ("update", "error") and state.requests.other in answered_by(frame) and is_own:
            state.requests.other = None
        match frame["type"]:
            case "seated" | "watching":
                return self._greeted(frame)
            case "update":
                return self._updated(frame, received_at)
            case "record":
                return self._recorded(frame["record"], frame["code"])
            case "pong" | "error" if self._arrival and "ping" in answered_by(frame):
                self._arrival.pongs_due = max(0, self._arrival.pongs_due - 1)
            case "error":
                return self._refused(frame)
            case "why_not":
                action = Action.from_json(frame["action"])
                return _aside(state.narrator.why_not(frame["reason"] or "", action))
            case "hint":
                return self._hinted(frame)
            case "presence":
                state.attendance.note_presence(frame["seat"], frame["here"])
                return _table_news(presence.came_or_went(state, frame["seat"]))
            case "chat":
                return self._heard(frame)
            case "chat_log":
                return self._caught_up_on(frame)
            case "clock":
                state.clock = Clock.read(frame["clock"], received_at)
                return Change("table")
            case "peek" if "countdown" in frame and frame["code"] == state.code:
                state.clock = Clock.read(frame["countdown"], received_at)
                return Change("table")
            case "peek" if "time_left" in frame and state.board.days and frame["code"] == state.code:
                return self._read_deadline(Clock.of_days(state.board.days, frame["time_left"], received_at))
            case "answer_ahead":
                state.answer_ahead = frame["room"]
                return _table_news([slow_game.answer_ahead(state)])
            case "declined" if frame["code"] == state.code and state.attendance.offers:
                told = presence.declined(state, frame["seat"])
                state.attendance.end_offers()
                return _table_news([told])
            case "tells" if state.is_over:
                state.tells = frame
            case "stand_in":
                return Change("remark", [Sentence(self.say("stand_in.failure"), "warning")])
            case "rematch" if frame.get("begun"):
                self.play_again()
                self._await_whole_greeting()
            case "rematch":
                state.attendance.offers[frame["seat"]] = frame.get("wait", False)
                return _table_news(presence.offered(state, frame["seat"]))
        return Change("remark")

    def _greeted(self, greeting: Seated | Watching) -> Change:
        before, self._greeting = self.state, greeting
        if greeting["code"] == before.code and before.has_position:
            before.greet(greeting)
            return Change("remark")
        self._start_afresh()
        if self._arrival:  # nothing of the game before has been shown
            self._arrival.table_news, self._arrival.is_at_rematch = [], before.code != greeting["code"]
        else:
            self.state.log.said = before.log.said
        warnings = [Sentence(self.say("stand_in.mansion"), "warning")] if greeting.get("stands_in") else []
        return Change("new_game", warnings)

    def _start_afresh(self) -> None:
        is_muted = self.state.is_muted
        self.state = GameState(self.say, self._greeting, is_hosted_here=bool(self._own))
        self.state.is_muted, self._delayed = is_muted, None

    def _updated(self, update: Update, received_at: float) -> Change:
        is_history = self.state.requests.awaits_history
        has_gone_back = is_history and self.state.is_undone_by(update)
        if has_gone_back:  # an action in flight goes too: it was chosen for another position
            self._start_afresh()
        state, opponent = self.state, self.state.opponent
        change = state.advance(update, received_at)
        if state.opponent != opponent:
            self.count_other_games()
            change = self._recall_muting(change)
        if is_history:
            self._send_action()
        if state.is_over and state.requests.other in ("call_off", "claim_win"):
            state.requests.other = None
        if state.is_over and not state.replay and state.board.ending != "called_off":
            if state.table.strength:  # first, so that they can be told with the review
                self._session.send({"type": "tells"})
            self._request({"type": "record", "code": state.code})
        if has_gone_back:
            state.log.write(change.sentences)
            return Change("went_back", [Sentence(self.say("connection.went_back"), "warning")])
        return change

    def _recall_muting(self, change: Change) -> Change:
        state = self.state
        state.is_muted = state.can_mute and (state.is_muted or muted.is_muted(state.opponent))
        note = [Sentence(self.say("mute.is_muted", name=state.opponent))] if state.is_muted else []
        return change._replace(sentences=[*change.sentences, *note])

    def _recorded(self, record: Record, code: str) -> Change:
        state = self.state
        if code != state.code:  # a rematch began while it was on its way
            told = [self._archive.keep_late(record, code, state)] if self._archive else []
            self.count_other_games()
            return Change("remark", told)
        state.replay = Replay(self.say, {**record, "seat": state.board.viewer})
        review = [] if state.table.lesson else afterthoughts(state.replay, state.tells)
        return Change("replay", [Sentence(text, "own") for text in review])

    def _hinted(self, hint: Hint) -> Change:
        state = self.state
        state.scores.is_hinted = True
        if hint["seq"] == state.log.seq:
            state.choices = state.choices._replace(hint=Action.from_json(hint["action"]))
            return Change("hint", [Sentence(state.narrator.hint(hint))])
        if state.is_my_move:  # the computer's start crossed with it
            self.ask_for_hint()
        return Change("remark")

    def _heard(self, line: Chat) -> Change:
        self.state.log.said += 1
        if line["seat"] == self.state.board.viewer:
            self._chat_in_flight = ""
        return Change("remark", list(chat.latest_line(self.state, line)))

    def _caught_up_on(self, kept: ChatLog) -> Change:
        state = self.state
        missed, state.log.said = chat.missed_lines(state, kept), kept["said"]
        if any(line.speaker == state.board.viewer for line in missed):  # it got through after all
            state.requests.unsent_chat = ""
        return Change("remark", missed)

    def _refused(self, error: Error) -> Change:
        state, say, code, action = self.state, self.say, error["code"], self.state.requests.action
        if code == "stale":  # an update has settled that action already, and another may be in flight
            return _aside(say("error.stale")) if state.clock and not action else Change("remark")
        match error.get("about", "act"):
            case "act" if action and code in ("unavailable", "rate_limited"):
                return self._try_again(code)
            case "act":
                state.requests.action = None
            case "chat":
                self._keep_unsent_chat()
            case "peek" | "tells":  # the player did not ask for it
                return Change("remark")
        if code == "illegal_action":
            return _aside(state.narrator.why_not(error.get("reason", ""), action))
        return _aside(say(f"error.{code}") if say.has(f"error.{code}") else error["message"])

    def _try_again(self, code: str) -> Change:
        asyncio.get_running_loop().call_later(RETRY_SECONDS, self._send_action)
        number = self.state.choices.number
        is_told, self._delayed = self._delayed == number, number
        return Change("aside") if is_told else _aside(self.say(f"connection.{code}"))


def _table_news(texts: Iterable[str]) -> Change:
    return Change("table", [Sentence(text) for text in texts])


def _aside(text: str) -> Change:
    return Change("aside", [Sentence(text, "warning")])

"""One game, as the player has been shown it so far. Front ends read it; only `LiveGame` changes it."""

import time
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from revolver_client.game.board import Board
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_shared import facts
from revolver_shared.actions import Action, Kind
from revolver_shared.events import Event
from revolver_shared.messages import Differences, Seated, Update, Watching
from revolver_shared.view import ClockView, Instruction, Score

OWED: tuple[Kind, ...] = ("start", "answer", "retreat")


class Change(NamedTuple):
    """What a front end is told when the state has changed. A hint or an aside is no part of the log."""

    kind: Literal["new_game", "position", "replay", "remark", "hint", "aside"]
    sentences: Sequence[Sentence] = ()
    events: Sequence[Event] = ()  # that led to a new position


class GameState:
    """Begins with a table's greeting. A rematch gets a new one."""

    def __init__(self, say: Words, greeting: Seated | Watching) -> None:
        seated = greeting if greeting["type"] == "seated" else None
        self.say = say
        self.lesson = seated.get("lesson") if seated else None
        self.code = greeting["code"]
        self.token = seated["token"] if seated else None  # None for a watcher
        self.computer = seated.get("computer") if seated else None  # the name of the level in seat 1
        self.strength = seated.get("strength") if seated else None  # its number, if the server has numbers
        self.board = Board(greeting["mansion"], seated["seat"] if seated else None, {})
        self.differences = greeting.get("differences", Differences(changed=(), missing=()))
        self.log: list[Sentence] = []
        self.score: Score = (0, 0)  # of the series; an older server does not tell a watcher
        self.seq = -1  # the actions that have been shown
        self.number = 1  # of this seat's next action
        self.clock: ClockView | None = None
        self.instruction: Instruction | None = None  # of the lesson, for this position
        self.hint: Action | None = None  # for this position
        self.replay: Replay | None = None  # once the game is over, and its record has come
        self.away: set[int] = set()  # seats
        self.rematch_offers: set[int] = set()  # seats
        self.has_offered = False  # a rematch; unlike the offers, it outlasts the connection
        self.goes_on = False  # from a finished lesson to its next step
        self.is_connected = True
        self.sent: Action | None = None  # until the server has played or refused it
        self.asked: str | None = None  # the type of any other request, until its answer has been shown
        self.awaits_history = True  # the update after a greeting starts from the first event
        self._events_seen = 0
        self._legal: list[Action] = []
        self._runs_out_at: float | None = None  # by `time.monotonic`
        self._score_before = seated.get("score", (0, 0)) if seated else None

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.say, self.board)

    @property
    def is_over(self) -> bool:
        return self.board.phase == "over"

    @property
    def is_against_a_program(self) -> bool:
        return bool(self.computer or self.lesson)

    @property
    def legal(self) -> list[Action]:
        """What may be sent now. Nothing may, while an action waits for its answer."""
        return self._legal if self.is_connected and not self.sent else []

    @property
    def is_my_move(self) -> bool:
        return any(action.kind != "resign" for action in self.legal)

    @property
    def owed(self) -> Kind | None:
        """The kind of action that must come before any other."""
        return next((action.kind for action in self.legal if action.kind in OWED), None)

    @property
    def can_change_level(self) -> bool:
        """With a rematch. An older server has no numbered levels, and would not."""
        return self.strength is not None

    @property
    def next_step(self) -> str | None:
        """What follows a lesson that has been played to its end, in words."""
        has_passed = self.lesson and self.board.ending == "hits"
        return self.say(f"lesson.next.{self.lesson}") if has_passed else None

    @property
    def seconds_left(self) -> float | None:
        return self._runs_out_at and max(0.0, self._runs_out_at - time.monotonic())

    def rooms_for(self, kind: Kind) -> list[str]:
        return [action.room for action in self.legal if action.kind == kind and action.room]

    def terms(self) -> Iterator[str]:
        """The clock and the notebook, and then any cards that are not the standard ones."""
        say, narrator = self.say, self.narrator
        clock = (
            say("terms.clock", seconds=f"{self.clock['seconds']:g}") if self.clock else say("terms.no_clock")
        )
        yield f"{clock} {say('terms.notebook' if self.board.has_notebook else 'terms.no_notebook')}"
        if changed := self.differences["changed"]:
            yield say("terms.changed", rooms=narrator.rooms(changed, "and"))
        if missing := self.differences["missing"]:
            yield say("terms.missing", rooms=say.join(map(narrator.named, missing), "and"))

    def advance(self, update: Update, received_at: float) -> Change:
        """Move on to the update's position, telling only of the events that are new."""
        before, view = self.board, update["view"]
        unseen = update["events"][self._events_seen :] if self.awaits_history else update["events"]
        events = [Event.from_json(event) for event in unseen]
        self._events_seen += len(events)
        self.awaits_history = False
        self.seq, self.hint, self.clock = update["seq"], None, view.get("clock")

        self.board = Board.of_view(before.mansion, before.viewer, view)
        if self.is_over:
            self.board = self.board._replace(ending=facts.ending(events[-1]) if events else before.ending)
        if self.is_against_a_program:
            self.board = self.board.against(self.say("lesson.tutor" if self.lesson else "computer"))
        if "score" in view:
            self.score = view["score"]
        elif self._score_before:
            self.score = facts.score(self._score_before, self.board.winner)
        if "legal" in view:
            if view["next"] != self.number or self.is_over:
                self.sent = None
            self._legal, self.number = list(map(Action.from_json, view["legal"])), view["next"]
            step = view.get("instruction")  # a newer server's lesson may have a topic that has no words here
            self.instruction = step if step and self.say.has(f"lesson.{step['topic']}") else None
        is_under_way = self.board.phase in ("setup", "playing")
        self._runs_out_at = received_at + self.clock["left"] if self.clock and is_under_way else None
        return Change("position", list(self._story(before, events)), events)

    def _story(self, before: Board, events: Sequence[Event]) -> Iterator[Sentence]:
        say, board = self.say, self.board
        if before.phase == "waiting" and len(board.sides) == 2:
            first, second = map(board.name, board.seats)
            level = self.computer and say(f"level.{self.strength or self.computer}")
            yield Sentence(
                say("table.computer" if level else "table.met", first=first, second=second, level=level)
            )
            if board.viewer != 0 or not self._has_usual_terms:  # whoever opened the table expects those
                yield from map(Sentence, self.terms())
        yield from self.narrator.events(events)
        if not self.is_over:
            yield from self._strike_warning(events)
        elif before.phase != "over":
            yield Sentence(self.narrator.outcome())
            if self.lesson and board.ending == "hits":
                yield Sentence(say(f"lesson.done.{self.lesson}"))

    @property
    def _has_usual_terms(self) -> bool:
        return self.board.has_notebook and not (self.clock or any(self.differences.values()))

    def _strike_warning(self, events: Sequence[Event]) -> Iterator[Sentence]:
        seat = self.board.viewer
        ran_out = any(event.by_clock and event.seat == seat for event in events[-3:])
        strikes = self.clock["strikes"][seat] if self.clock and seat is not None else 0
        if ran_out and strikes:
            yield Sentence(self.say("status.strikes", strikes=strikes), "warning")

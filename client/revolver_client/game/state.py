"""One game, as the player has been shown it so far. Front ends read it; only `LiveGame` changes it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from revolver_client.files.finished_games import Opponent
from revolver_client.files.saved_seats import Seen
from revolver_client.game.board import Board
from revolver_client.game.countdown import Countdown
from revolver_client.game.log import numbered
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_shared import facts
from revolver_shared.actions import Action, Kind
from revolver_shared.events import Event
from revolver_shared.levels import STRENGTH_OF
from revolver_shared.messages import Differences, Seated, Update, Watching
from revolver_shared.view import ClockView, Instruction, Score

OWED: tuple[Kind, ...] = ("start", "answer", "retreat")


class Change(NamedTuple):
    """What a front end is told when the state has changed. A hint or an aside is no part of the log.

    `standing` is about who is at the table, what they offer, the connection or the clock.
    """

    kind: Literal["new_game", "position", "replay", "remark", "standing", "lasting", "hint", "aside"]
    sentences: Sequence[Sentence] = ()
    events: Sequence[Event] = ()  # that led to a new position


class GameState:
    """Begins with a table's greeting. A rematch gets a new one."""

    def __init__(self, say: Words, greeting: Seated | Watching, is_hosted_here: bool = False) -> None:
        seated = greeting if greeting["type"] == "seated" else None
        self.say = say
        self.lesson = seated.get("lesson") if seated else None
        self.code = greeting["code"]
        self.token = seated["token"] if seated else None  # None for a watcher
        self.computer = seated.get("computer") if seated else None  # the name of the level in seat 1
        self.strength = seated.get("strength") if seated else None  # its number, if the server has numbers
        self.board = Board(greeting["mansion"], seated["seat"] if seated else None, {})
        self.differences = greeting.get("differences", Differences(changed=(), missing=()))
        self.is_hosted_here = is_hosted_here  # its server stops with this client
        self.has_page = "house" in greeting  # the first release serves no browser client
        self.keeps_chat = "chat_kept" in greeting  # nor does it keep chat or offers, or call a game off
        self.log: list[Sentence] = []
        self.said = 0  # the lines of chat so far, through the series
        self.seen: Seen | None = None  # once the player has been shown the table
        self.rival: Opponent | None = None  # as the player's record names their opponent
        self.other_games: Score | None = None  # the player's wins and losses against them, once counted
        self.score: Score = (0, 0)  # of the series; an older server does not tell a watcher
        self.seq = -1  # the actions that have been shown
        self.number = 1  # of this seat's next action
        self.clock: ClockView | None = None
        self.countdown: Countdown | None = None  # of that clock, while the game is under way
        self.instruction: Instruction | None = None  # of the lesson, for this position
        self.hint: Action | None = None  # for this position
        self.replay: Replay | None = None  # once the game is over, and its record has come
        self.away = _away_from_the_end(greeting)  # seats
        self.knows_who_is_here = True  # the first release does not say, on a return to a finished game
        self.rematch_offers: dict[int, bool] = {}  # by seat: whether it waits when its sender has gone
        self.has_offered = False  # a rematch; unlike the offers, it outlasts the connection
        self.goes_on = False  # from a finished lesson to its next step
        self.is_connected = True
        self.sent: Action | None = None  # until the server has played or refused it
        self.asked: str | None = None  # the type of any other request, until its answer has been shown
        self.awaits_history = True  # the update after a greeting starts from the first event
        self._events_seen = 0
        self._legal: list[Action] = []
        self._can_call_off = False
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
    def opponent(self) -> str:
        """Their name, once they have joined."""
        return next((side.name for seat, side in self.board.sides.items() if seat != self.board.viewer), "")

    @property
    def lasting(self) -> Score:
        """Wins and losses over all time. Only its record tells whether this game had hints, and is apart."""
        if self.other_games is None:
            return 0, 0
        counts = not self.replay.record.get("hinted") if self.replay else not self.computer
        winner = self.board.winner if counts else None
        return facts.score(self.other_games, None if winner is None else int(winner != self.board.viewer))

    @property
    def awaited(self) -> int | None:
        """The seat that must act next. While both may hide, it is the viewer's."""
        board = self.board
        if board.phase == "setup" and board.viewer is not None:
            return 1 - board.viewer if board.room else board.viewer
        if board.phase != "playing":
            return None
        return board.owed["seat"] if board.owed else board.active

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
    def can_call_off(self) -> bool:
        """Or withdraw the table, while nobody has joined it."""
        return self._can_call_off and not self.is_over

    @property
    def has_link(self) -> bool:
        """No other device can reach a lesson, or a game against this machine's own computer."""
        return bool(self.token and not self.lesson and not (self.computer and self.is_hosted_here))

    def come_back(self, greeting: Seated | Watching) -> None:
        """On a new connection, whose server may have been upgraded meanwhile."""
        self.awaits_history, self.keeps_chat = True, "chat_kept" in greeting
        self.away = _away_from_the_end(greeting)

    def note_seen(self, is_shown: bool) -> None:
        """What was not shown, having come as the player left, changes only whose move it is."""
        seq, said = (self.seq, self.said) if is_shown or not self.seen else (self.seen.seq, self.seen.said)
        is_my_move = any(action.kind != "resign" for action in self._legal)
        self.seen = Seen(seq, said, self.board.turn, is_my_move)
        if waiting := [seat for seat, waits in self.rematch_offers.items() if waits]:
            self.seen = replace(self.seen, rematch="offered" if self.board.viewer in waiting else "asked")

    def read_clock(self, clock: ClockView | None, received_at: float) -> None:
        self.clock, self.countdown = clock, None
        if clock and self.board.phase in ("setup", "playing"):
            self.countdown = Countdown(clock["left"], None if clock.get("stopped") else received_at)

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
        self.seq, self.hint = update["seq"], None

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
            self._can_call_off = view.get("can_call_off", False)
            if view["opponent"] and not self.lesson:
                level = self.computer and (self.strength or STRENGTH_OF[self.computer])
                self.rival = level or view["opponent"]["name"]
            step = view.get("instruction")  # a newer server's lesson may have a topic that has no words here
            self.instruction = step if step and self.say.has(f"lesson.{step['topic']}") else None
        if self.is_over and before.phase == "waiting" and not self.keeps_chat:
            self.knows_who_is_here = self.is_against_a_program
        self.read_clock(view.get("clock"), received_at)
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
        yield from numbered(self.narrator.events(events), events, self.seq)
        if not self.is_over:
            yield from self._strike_warning(events)
        elif before.phase != "over" and not board.is_withdrawn:  # that is told on leaving, which follows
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


def _away_from_the_end(greeting: Seated | Watching) -> set[int]:
    """Of a game that is under way, `presence` frames tell."""
    return {1 - greeting["seat"]} if greeting["type"] == "seated" and greeting.get("alone") else set()

"""One game, as the player has been shown it so far. Front ends read it, and only `LiveGame` changes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from revolver_client.game.board import Board
from revolver_client.game.clock import Clock
from revolver_client.game.event import SeenEvent
from revolver_client.game.log import Log, numbered
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.replay import Replay
from revolver_client.game.table import Table
from revolver_client.language.words import Words
from revolver_shared.wire.actions import Action, Kind
from revolver_shared.wire.messages import Seated, Update, Watching
from revolver_shared.wire.tells import Tells
from revolver_shared.wire.view import Instruction, Score, View

OWED: tuple[Kind, ...] = ("start", "answer", "retreat")

ChangeKind = Literal[
    "new_game",  # a rematch, whose first position is right behind
    "position",
    "went_back",  # the server has an earlier copy of the game, which has replaced all that was shown
    "replay",  # the finished game's record has come
    "remark",  # something for the log alone
    "table",  # who is there, what they offer, the connection or the clock
    "all_time",  # the other games against this opponent have been counted
    "hint",
    "aside",  # why something was not done
]


def owed_among(legal: Sequence[Action]) -> Kind | None:
    """The kind of action that must come before any other."""
    return next((action.kind for action in legal if action.kind in OWED), None)


def rooms_for(kind: Kind | None, legal: Sequence[Action]) -> list[str]:
    return [action.room for action in legal if action.kind == kind and action.room]


class Change(NamedTuple):
    """What a front end is told when the state has changed. A hint or an aside is no part of the log."""

    kind: ChangeKind
    sentences: Sequence[Sentence] = ()
    events: Sequence[SeenEvent] = ()  # that led to a new position


class Choices(NamedTuple):
    """What the server offers the player in one position. A watcher has none."""

    legal: Sequence[Action] = ()
    number: int = 1  # of this seat's next action
    can_call_off: bool = False  # or withdraw the table, while nobody has joined it
    instruction: Instruction | None = None  # of the lesson
    hint: Action | None = None  # once it has been asked for

    @property
    def has_a_move(self) -> bool:
        return any(action.kind != "resign" for action in self.legal)


@dataclass
class Requests:
    """What is on its way between the player and the server."""

    is_connected: bool = True
    awaits_history: bool = True  # the update after a greeting starts from the first event
    action: Action | None = None  # until the server has played or refused it
    other: str | None = None  # the type of any other request, until its answer has been shown
    unsent_chat: str = ""  # a line that did not get through


@dataclass
class Attendance:
    """Who is away from the table, and who wants a rematch."""

    away: set[int] = field(default_factory=set)
    offers: dict[int, bool] = field(default_factory=dict)  # by seat: whether it waits if its sender leaves
    has_offered: bool = False  # the player has asked for a rematch, whether or not the server has heard

    def note_presence(self, seat: int, is_here: bool) -> None:
        self.away = self.away - {seat} if is_here else self.away | {seat}
        if not self.offers.get(seat):
            self.offers.pop(seat, None)

    def end_offers(self) -> None:
        self.offers, self.has_offered = {}, False

    def forget_presence(self) -> None:
        """The connection has changed, and the server will tell again who is away."""
        self.away = set()
        self.offers = {seat: True for seat, waits in self.offers.items() if waits}


@dataclass
class Scores:
    """The wins against this opponent."""

    series: Score = (0, 0)  # by seat
    other_games: Score | None = None  # the player's wins and losses in every other game, once counted
    is_hinted: bool = False  # so this game counts in a tally of its own


class GameState:
    """Begins with a table's greeting. A rematch gets a new one."""

    def __init__(self, say: Words, greeting: Seated | Watching, is_hosted_here: bool = False) -> None:
        viewer = greeting["seat"] if greeting["type"] == "seated" else None
        self.say = say
        self.table = Table.of(greeting, is_hosted_here)
        self.board = Board(greeting["mansion"], greeting["house"], viewer, {}, strength=self.table.strength)
        self.choices = Choices()
        self.clock: Clock | None = None
        self.deadline: Clock | None = None  # while a game with days to move is under way; read each minute
        self.answer_ahead: str | None = None  # the room that the server will name for the player
        self.is_muted = False  # the opponent's chat
        self.log = Log()
        self.scores = Scores()
        self.attendance = Attendance()
        self.requests = Requests()
        self.replay: Replay | None = None  # once the game is over, and its record has come
        self.tells: Tells | None = None  # after a game against the computer
        self.greet(greeting)

    @property
    def code(self) -> str:
        return self.table.code

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.say, self.board)

    @property
    def has_position(self) -> bool:
        return self.log.seq >= 0

    @property
    def is_over(self) -> bool:
        return self.board.phase == "over"

    @property
    def opponent(self) -> str:
        """Their name, once they have joined."""
        return next((side.name for seat, side in self.board.sides.items() if seat != self.board.viewer), "")

    @property
    def all_time(self) -> Score:
        """The player's wins and losses against this opponent, in games without hints."""
        if self.scores.other_games is None:
            return 0, 0
        (won, lost), winner = self.scores.other_games, self.board.winner
        if winner is None or self.scores.is_hinted:
            return won, lost
        return (won + 1, lost) if winner == self.board.viewer else (won, lost + 1)

    @property
    def legal(self) -> Sequence[Action]:
        """What may be sent now. Nothing may, while an action waits for its answer."""
        return self.choices.legal if self.requests.is_connected and not self.requests.action else ()

    @property
    def is_my_move(self) -> bool:
        return bool(self.legal) and self.choices.has_a_move

    @property
    def owed(self) -> Kind | None:
        return owed_among(self.legal)

    @property
    def countdown(self) -> Clock | None:
        """The clock, while there is a time to show. Without a connection, nobody knows whether it runs."""
        return self.clock if self.board.is_under_way and self.requests.is_connected else None

    @property
    def time_left(self) -> float | None:
        """Of the days to move, for whoever is awaited. Only a server that is there counts them."""
        return self.deadline.left_when_read if self.deadline and self.requests.is_connected else None

    @property
    def is_waiting_for_opponent(self) -> bool:
        """Whether the player is seated, connected, and has nothing to play until the other has acted."""
        board = self.board
        is_theirs = board.awaited != board.viewer
        return bool(board.you and board.is_under_way and is_theirs and self.requests.is_connected)

    @property
    def can_claim(self) -> bool:
        return self.is_waiting_for_opponent and self.time_left == 0

    @property
    def rooms_to_answer_ahead(self) -> Sequence[str]:
        """The rooms that the player may choose now. There are none but in another person's turn."""
        board = self.board
        is_their_turn = self.is_waiting_for_opponent and board.active == 1 - (board.viewer or 0)
        if not (is_their_turn and board.room) or self.table.is_against_a_program:
            return ()
        return [room for room in board.mansion.ids if room in board.mansion.by_id[board.room].move]

    @property
    def should_answer_ahead(self) -> bool:
        """Whether to offer it unasked: the two are not playing together, so a listen would stop the game."""
        are_apart = self.board.days or (self.attendance.away and not self.clock)
        return bool(are_apart and self.rooms_to_answer_ahead and not self.answer_ahead)

    @property
    def can_mute(self) -> bool:
        return bool(self.board.you and self.opponent and not self.table.is_against_a_program)

    @property
    def can_lose_by_leaving(self) -> bool:
        """Whether the clock can run without the player. It stops when no person is left at the table."""
        is_timed = bool((self.clock or self.deadline) and self.board.you and self.board.is_under_way)
        return is_timed and not (self.table.is_hosted_here or self.table.is_against_a_program)

    @property
    def would_be_first_hint(self) -> bool:
        """Whether a hint would now take this game out of the player's tally."""
        return bool(self.table.strength) and not (self.scores.is_hinted or self.is_over)

    @property
    def next_step(self) -> str | None:
        """What follows a lesson that has been played to its end, in words."""
        has_passed = self.table.lesson and self.board.ending == "hits"
        return self.say(f"lesson.next.{self.table.lesson}") if has_passed else None

    def terms(self) -> Iterator[str]:
        """The clock and the notebook, and then any cards that are not the standard ones."""
        say, narrator = self.say, self.narrator
        clock = self.clock.seconds_a_turn if self.clock else None
        yield say.terms(clock, self.board.days, self.board.has_notebook)
        if changed := self.table.differences["changed"]:
            yield say("terms.changed", rooms=narrator.rooms(changed, "and"))
        if missing := self.table.differences["missing"]:
            yield say("terms.missing", rooms=say.join(map(narrator.named, missing), "and"))

    def greet(self, greeting: Seated | Watching) -> None:
        """Take in what may have changed since the last greeting at this table."""
        self.requests.awaits_history, self.answer_ahead = True, None
        self.attendance.offers = {}  # one may have been declined meanwhile, and any other is sent again
        if greeting["type"] == "seated":
            self.scores.is_hinted = greeting.get("hinted", False)
            self.attendance.away = {1 - greeting["seat"]} if greeting.get("alone") else set()

    def is_undone_by(self, history: Update) -> bool:
        """Whether a game's whole history lacks something that has been shown, as a backup's does."""
        shown = self.log.events
        has_lost_its_guest = history["view"]["phase"] == "waiting" and self.board.phase != "waiting"
        return has_lost_its_guest or list(map(SeenEvent.of, history["events"][: len(shown)])) != shown

    def advance(self, update: Update, received_at: float) -> Change:
        """Move on to the update's position, telling only of the events that are new."""
        before, view = self.board, update["view"]
        already_shown = len(self.log.events) if self.requests.awaits_history else 0
        events = [SeenEvent.of(event) for event in update["events"][already_shown:]]
        self.requests.awaits_history = False
        self.log.events += events
        self.log.seq = update["seq"]
        self.board = before.showing(view)
        if self.table.is_against_a_program:
            self.board = self.board.against(
                self.say("lesson.tutor" if self.table.lesson else "computer.name")
            )
        self.scores.series = view["score"]
        self.clock = Clock.read(view["clock"], received_at) if "clock" in view else None
        self.deadline = None
        if "days" in view and "time_left" in view and self.board.is_under_way:
            self.deadline = Clock.of_days(view["days"], view["time_left"], received_at)
        if any(event.seat == before.viewer and event.is_an_action and not event.ahead for event in events):
            self.answer_ahead = None
        if "legal" in view:
            self._offer_choices(view)
        return Change("position", list(self._story(before, events)), events)

    def _offer_choices(self, view: View) -> None:
        if view["next"] != self.choices.number or self.is_over:
            self.requests.action = None
        instruction = view.get("instruction")
        if instruction and not self.say.has(f"lesson.{instruction['topic']}"):  # a newer server's
            instruction = None
        legal = [Action.from_json(action) for action in view["legal"]]
        if self.answer_ahead:  # the server's answer is right behind
            legal = [action for action in legal if action.kind != "answer"]
        self.choices = Choices(legal, view["next"], view.get("can_call_off", False), instruction)

    def _story(self, before: Board, events: Sequence[SeenEvent]) -> Iterator[Sentence]:
        board, narrator = self.board, self.narrator
        if before.phase == "waiting" and len(board.sides) == 2:
            yield from map(Sentence, self._opening())
        yield from numbered(narrator.events(events), events, self.log.seq)
        if not self.is_over:
            for seat in board.seats:
                if board.strikes[seat] != before.strikes[seat]:
                    yield Sentence(narrator.strikes(seat), "warning" if board.strikes[seat] else "note")
        elif before.phase != "over" and not board.is_withdrawn:  # that is told on leaving, which follows
            yield Sentence(narrator.outcome())
            if self.next_step:
                yield Sentence(self.say(f"lesson.done.{self.table.lesson}"))

    def _opening(self) -> Iterator[str]:
        """Who plays, and the terms, unless they are the usual ones and the player chose them."""
        say, board, table = self.say, self.board, self.table
        first, second = map(board.name, board.seats)
        if table.strength:
            yield say("table.computer", first=first, level=say(f"level.{table.strength}"))
        else:
            yield say("table.met", first=first, second=second)
        if (games := table.games_studied) is not None:
            yield say(f"tells.remembers.{('none', 'one', 'many')[min(games, 2)]}", games=games)
        are_usual = board.has_notebook and not (self.clock or board.days or any(table.differences.values()))
        if board.viewer != 0 or not are_usual:
            yield from self.terms()

"""A table: its terms, who sits at it, and the game on it. No I/O."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from revolver_server import rules
from revolver_server.game.lesson import LESSONS, PUPIL_SEAT, Task
from revolver_server.game.match import Match
from revolver_server.game.projection import WATCHER, events_json
from revolver_server.game.summary import Progress, Summary
from revolver_server.rules.state import Outcome
from revolver_shared import facts
from revolver_shared.wire.actions import Action
from revolver_shared.wire.errors import Illegal, Refused
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.messages import Update
from revolver_shared.wire.view import PublicView, Score, View

PLAYER_SEAT, COMPUTER_SEAT = 0, 1  # at a table with a computer
STRIKES_TO_FORFEIT = 3

ShownTo = Literal["anyone", "lan"]


class Terms(NamedTuple):
    """What the table's creator chose. A rematch keeps them."""

    mansion: Mansion
    notebook: bool = True
    clock: float | None = None
    strength: int | None = None  # of the computer
    listed: bool = False  # by mDNS
    lesson: int | None = None
    lobby: ShownTo | None = None
    days: int | None = None  # to move

    @property
    def has_computer(self) -> bool:
        return bool(self.strength or self.lesson)

    def new_match(self, coin: int, names: Sequence[str], version: int | None = None) -> Match:
        return Match(self.mansion, coin, names, self.notebook, version)


class Entry(NamedTuple):
    """One action in a game's log."""

    seat: int
    action: Action | None  # None calls the game off
    by_clock: bool = False
    ahead: bool = False  # an answer that its player chose before the listen


class Holder(NamedTuple):
    """Whom a token lets in."""

    seat: int
    device: int | None = None  # of a player; signing it out ends the token


class Invitee(NamedTuple):
    """The player for whom a table's second seat is kept."""

    id: str
    name: str


class Guest(NamedTuple):
    """Someone who is taking a table's second seat, and how the game stands once they have."""

    name: str
    player: str | None
    token_hash: bytes
    holder: Holder
    seated_at: int
    progress: Progress


@dataclass(slots=True, eq=False, repr=False)
class Table:
    """A match, with the terms, the tokens and the strikes of those who play it."""

    id: int
    code: str
    terms: Terms
    match: Match
    tokens: dict[bytes, Holder]  # by their hashes
    owners: list[str | None] = field(default_factory=lambda: [None, None])  # each seat's player
    invitee: Invitee | None = None
    progress: Progress = field(default_factory=Progress)
    seated_at: int = 0  # when its last player sat down, in seconds since 1970
    gives_way: bool = False  # in a list that is full, because its address had opened many
    series: int = 0  # the id of the first game, of those that followed each other as rematches
    score_before: Score = (0, 0)
    offer_seat: int | None = None  # whose offer of a rematch waits
    rematch: str | None = None  # the next game's code
    said: int = 0  # lines of chat, through the series
    spoke_last: int | None = None
    is_hinted: bool = False  # its player has taken a hint
    strikes: list[int] = field(default_factory=lambda: [0, 0])
    answers_ahead: list[str | None] = field(default_factory=lambda: [None, None])  # secret

    @property
    def score(self) -> Score:
        return facts.score(self.score_before, self.match.game.winner)

    @property
    def people(self) -> set[int]:
        """The seats that are for people, whether or not they are taken."""
        return {0} if self.terms.has_computer else {0, 1}

    @property
    def seated_people(self) -> set[int]:
        return {0} if self.match.is_waiting else self.people

    def add_guest(self, guest: Guest) -> None:
        self.match.add_player(guest.name)
        self.owners[1], self.tokens[guest.token_hash], self.invitee = guest.player, guest.holder, None
        self.seated_at, self.progress = guest.seated_at, guest.progress

    def give_seat(self, seat: int, player: str, device: int) -> None:
        """Gives a seat to a player, whose device then answers for all its tokens."""
        self.owners[seat] = player
        for hashed, holder in self.tokens.items():
            if holder == Holder(seat):
                self.tokens[hashed] = Holder(seat, device)

    def summary(self, clock_runs: bool = False) -> Summary:
        terms, names, invitee = self.terms, self.match.names, self.invitee
        return Summary(
            id=self.id,
            code=self.code,
            name0=names[0],
            name1=None if self.match.is_waiting else names[1],
            player0=self.owners[0],
            player1=self.owners[1],
            invited=invitee.id if invitee else None,
            invited_name=invitee.name if invitee else None,
            notebook=terms.notebook,
            clock=terms.clock,
            days=terms.days,
            strength=terms.strength,
            lesson=terms.lesson,
            lobby=terms.lobby,
            gives_way=self.gives_way,
            score0=self.score_before[0],
            score1=self.score_before[1],
            hinted=self.is_hinted,
            said=self.said,
            spoke_last=self.spoke_last,
            offer_seat=self.offer_seat,
            rematch=self.rematch,
            seated_at=self.seated_at,
            progress=self.progress,
            clock_runs=clock_runs,
        )

    def check_finished(self) -> None:
        """Refuses a table that can have no record or rematch yet."""
        if not self.match.game.over:
            raise Illegal("game_not_over")
        if self.match.is_withdrawn:
            raise Illegal("no_opponent")

    def refusal(self, seat: int, action: Action) -> str | None:
        if self.match.is_waiting:
            return "no_opponent"
        if (task := self._task(seat)) and not task.allows(action):
            return "not_in_lesson"
        return rules.refusal(self.terms.mansion, self.match.game, seat, action)

    def attempt(self, number: int, entry: Entry) -> Outcome:
        """What the action would do. Nothing changes until `accept`."""
        seat, action = entry.seat, entry.action
        if number != self.match.numbers[seat]:
            raise Refused("stale", f"The action that is due is number {self.match.numbers[seat]}.")
        if action is None:
            if self.terms.lesson:
                raise Illegal("not_in_lesson")
            return rules.call_off(self.match.game, seat)
        if (self.match.is_waiting or self.terms.lesson) and (reason := self.refusal(seat, action)):
            raise Illegal(reason)
        game, events = rules.play(self.terms.mansion, self.match.game, seat, action)
        if entry.by_clock or entry.ahead:
            events = (events[0]._replace(by_clock=entry.by_clock, ahead=entry.ahead), *events[1:])
        return game, events

    def accept(self, entry: Entry, outcome: Outcome) -> None:
        kind = entry.action and entry.action.kind
        if entry.by_clock:
            is_shooters_retreat = kind == "retreat" and entry.seat == self.match.game.active
            if not is_shooters_retreat:  # the clock goes on to end that turn, which takes the strike
                self.strikes[entry.seat] += 1
        elif kind == "end_turn":
            self.strikes[entry.seat] = 0
        self.match.accept(outcome)

    def replay(self, log: Iterable[Entry]) -> None:
        for entry in log:
            self.accept(entry, self.attempt(self.match.numbers[entry.seat], entry))

    def forced_action(self, seat: int, choice: Callable[[list[Action]], Action]) -> Action:
        """What the clock does for a seat. With a random `choice`, an owed room tells no more than it must."""
        if self.strikes[seat] + 1 >= STRIKES_TO_FORFEIT:
            return Action("resign")
        legal = [action for action in self.match.legal(seat) if action.kind != "resign"]
        return Action("end_turn") if Action("end_turn") in legal else choice(legal)

    def public_view(self) -> PublicView:
        view = self.match.public_view()
        if self.score_before != (0, 0):
            view["score"] = self.score
        if self.match.game.over:
            view["ending"] = facts.ending(self.match.events[-1])
        return view

    def update(self, viewer: int | None, since: int = 0, public: PublicView | None = None) -> Update:
        """The game as the viewer may see it, with what they saw of `events[since:]`."""
        match, public = self.match, public or self.public_view()
        view = match.watcher_view(public) if viewer is WATCHER else self._view(public, viewer)
        events = events_json(match.mansion, match.history(viewer, since), match.game.turn)
        return {"type": "update", "seq": match.game.seq, "events": events, "view": view}

    def _view(self, public: PublicView, seat: int) -> View:
        view = self.match.view(seat, public)
        if not self.terms.lesson:
            if rules.can_call_off(self.match.game):
                view["can_call_off"] = True
        elif task := self._task(seat):
            view["legal"] = [action for action in view["legal"] if task.allows(Action.from_json(action))]
            view["instruction"] = {"topic": task.topic, "action": task.action.to_json()}
        return view

    def _task(self, seat: int) -> Task | None:
        """What a lesson asks of the seat, when it is that seat's move."""
        if not self.terms.lesson or seat != PUPIL_SEAT or seat not in self.match.to_act():
            return None
        return LESSONS[self.terms.lesson].pupil[self.match.numbers[seat] - 1]

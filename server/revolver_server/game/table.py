"""A table: its terms, who sits at it, and the game on it. No I/O."""

import hmac
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from revolver_server import rules
from revolver_server.game.match import Match
from revolver_server.rules.state import Outcome
from revolver_shared.actions import Action
from revolver_shared.errors import Illegal, Refused
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Level

COMPUTER_SEAT = 1
STRIKES_TO_FORFEIT = 3


class Terms(NamedTuple):
    """What the table's creator chose. A rematch keeps them."""

    mansion: Mansion
    notebook: bool = True
    clock: float | None = None
    computer: Level | None = None
    listed: bool = False


class Entry(NamedTuple):
    """A line of a game's log."""

    seat: int
    action: Action
    by_clock: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Table:
    id: int
    code: str
    terms: Terms
    coin: int
    names: list[str]
    keys: list[bytes]  # the hash of each human seat's token
    score: tuple[int, int] = (0, 0)  # games won before this one
    rematch: str | None = None  # the next game's code
    strikes: list[int] = field(default_factory=lambda: [0, 0])
    match: Match = field(init=False)

    def __post_init__(self) -> None:
        self.match = Match(self.terms.mansion, self.coin, self.names, self.terms.notebook)

    @property
    def is_waiting(self) -> bool:
        return len(self.names) < 2

    def add_guest(self, name: str, key: bytes) -> None:
        self.names.append(name)
        self.match.names.append(name)
        self.keys.append(key)

    def refusal(self, seat: int, action: Action) -> str | None:
        if self.is_waiting:
            return "no_opponent"
        return rules.refusal(self.terms.mansion, self.match.game, seat, action)

    def attempt(self, number: int, entry: Entry) -> Outcome:
        """What the action would do. Nothing changes until `accept`."""
        seat, action, by_clock = entry
        if number != self.match.numbers[seat]:
            raise Refused("stale", f"The action that is due is number {self.match.numbers[seat]}.")
        if self.is_waiting:
            raise Illegal("no_opponent")
        game, events = rules.play(self.terms.mansion, self.match.game, seat, action)
        return game, ((events[0]._replace(by_clock=True), *events[1:]) if by_clock else events)

    def accept(self, entry: Entry, outcome: Outcome) -> None:
        if entry.by_clock:
            # A shooter's retreat is followed by the end of the same turn, which takes the strike.
            self.strikes[entry.seat] += entry.action.kind != "retreat" or entry.seat != self.match.game.active
        elif entry.action.kind == "end_turn":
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

    def score_after(self) -> tuple[int, int]:
        winner = self.match.game.winner
        return self.score[0] + (winner == 0), self.score[1] + (winner == 1)


def seat_with(keys: Iterable[bytes], secret: str, derive: Callable[[bytes], str]) -> int | None:
    """The seat from whose key `derive` makes the secret."""
    offered = secret.encode(errors="replace")
    return next((s for s, key in enumerate(keys) if hmac.compare_digest(derive(key).encode(), offered)), None)

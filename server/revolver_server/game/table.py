"""A table: its terms, who sits at it, and the game on it. No I/O."""

import hmac
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from revolver_server import rules
from revolver_server.game.lesson import LESSONS, PUPIL_SEAT, Task
from revolver_server.game.match import Match
from revolver_server.game.projection import WATCHER, events_json, phase
from revolver_server.rules.state import Outcome
from revolver_shared import facts
from revolver_shared.actions import Action
from revolver_shared.errors import Illegal, Refused
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Peek, Update
from revolver_shared.view import Score, View

COMPUTER_SEAT = 1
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


class Offer(NamedTuple):
    """An offer of a rematch that stands while its sender is away."""

    seat: int
    token_hash: bytes  # of their seat in the next game


@dataclass(slots=True, eq=False, repr=False)
class Table:
    """A match, with the terms, the tokens and the strikes of those who play it."""

    id: int
    code: str
    terms: Terms
    match: Match
    token_hashes: list[bytes]  # of each human seat
    score_before: Score = (0, 0)
    rematch: str | None = None  # the next game's code
    offer: Offer | None = None
    said: int = 0  # lines of chat, through the series
    strikes: list[int] = field(default_factory=lambda: [0, 0])

    @property
    def score(self) -> Score:
        return facts.score(self.score_before, self.match.game.winner)

    def yet_to_act(self) -> set[int]:
        """The people who have done nothing in this game, a guest who has not joined included."""
        people = (0,) if self.terms.has_computer else (0, 1)
        return {seat for seat in people if self.match.numbers[seat] == 1}

    def add_guest(self, name: str, hashed: bytes) -> None:
        self.match.add_player(name)
        self.token_hashes.append(hashed)

    def check_finished(self) -> None:
        """Only then has it a record, or a rematch."""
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
        seat, action, by_clock = entry
        if number != self.match.numbers[seat]:
            raise Refused("stale", f"The action that is due is number {self.match.numbers[seat]}.")
        if action is None:
            if self.terms.lesson:
                raise Illegal("not_in_lesson")
            return rules.call_off(self.match.game, seat)
        if (self.match.is_waiting or self.terms.lesson) and (reason := self.refusal(seat, action)):
            raise Illegal(reason)
        game, events = rules.play(self.terms.mansion, self.match.game, seat, action)
        return game, ((events[0]._replace(by_clock=True), *events[1:]) if by_clock else events)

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

    def update(self, viewer: int | None, since: int = 0) -> Update:
        """The game as the viewer may see it, with what they saw of `events[since:]`."""
        match = self.match
        view = match.watcher_view() if viewer is WATCHER else self._view(viewer)
        view["score"] = self.score
        if match.game.over:
            view["ending"] = facts.ending(match.events[-1])
        events = events_json(match.mansion, match.history(viewer, since), match.game.turn)
        return {"type": "update", "seq": match.game.seq, "events": events, "view": view}

    def peek(self, seat: int) -> Peek:
        match, game = self.match, self.match.game
        peek: Peek = {
            "type": "peek",
            "code": self.code,
            "seat": seat,
            "phase": phase(game, match.names),
            "turn": game.turn,
            "your_move": seat in match.to_act(),
            "opponent": None if match.is_waiting else match.names[1 - seat],
            "winner": game.winner,
        }
        if game.over and game.winner is None:
            peek["ending"] = facts.ending(match.events[-1])
        if self.said:
            peek["said"] = self.said
        if self.offer and not self.rematch:
            peek["rematch"] = self.offer.seat
        return peek

    def _view(self, seat: int) -> View:
        view = self.match.view(seat)
        if rules.can_call_off(self.match.game) and not self.terms.lesson:
            view["can_call_off"] = True
        if task := self._task(seat):
            view["legal"] = [action for action in view["legal"] if task.allows(Action.from_json(action))]
            view["instruction"] = {"topic": task.topic, "action": task.action.to_json()}
        return view

    def _task(self, seat: int) -> Task | None:
        """What a lesson asks of the seat, when it is that seat's move."""
        if not self.terms.lesson or seat != PUPIL_SEAT or seat not in self.match.to_act():
            return None
        return LESSONS[self.terms.lesson].pupil[self.match.numbers[seat] - 1]


def seat_with(token_hashes: Iterable[bytes], secret: str, derive: Callable[[bytes], str]) -> int | None:
    """The seat from whose token's hash `derive` makes the secret."""
    offered = secret.encode(errors="replace")
    for seat, hashed in enumerate(token_hashes):
        if hmac.compare_digest(derive(hashed).encode(), offered):
            return seat
    return None

"""A player's finished games, which the memory and the tells both study. They hold no secret any more."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from revolver_server import rules
from revolver_server.rules import Game
from revolver_shared import facts
from revolver_shared.wire.actions import WITH_ROOM, Action
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

# These two bound the cost of all study. A real game has some 60 actions.
GAMES_STUDIED = 20
ACTIONS_STUDIED = 300  # of each game, from its start


class Play(NamedTuple):
    """One action of a game."""

    seat: int
    action: Action
    by_clock: bool = False


class Replayed(NamedTuple):
    """One action, with the whole truth on either side of it."""

    before: Game
    action: Action
    is_chosen: bool  # by the studied player: neither their opponent's, nor the clock's
    events: tuple[Event, ...]
    after: Game


class PastGame(NamedTuple):
    """A finished game, and the seat of the player who is studied."""

    seat: int
    coin: int  # the seat that went first
    plays: tuple[Play, ...]

    @classmethod
    def from_events(cls, mansion: Mansion, seat: int, events: Sequence[Event]) -> Self:
        """The events have their secrets in, as a record's do."""
        coin = next((event.seat for event in events if event.kind == "toss"), 0)
        plays = [play for event in events if (play := _play_of(mansion, event))]
        return cls(seat, coin, tuple(plays[:ACTIONS_STUDIED]))

    def replayed(self, mansion: Mansion) -> Iterator[Replayed]:
        """Plays it again, up to a resignation, or to an action that the rules refuse in an edited file."""
        game = rules.new_game(self.coin, rules.RULES_VERSION)
        for seat, action, by_clock in self.plays[:ACTIONS_STUDIED]:
            if action.kind == "resign":
                return
            try:
                after, events = rules.play(mansion, game, seat, action)
            except Illegal:
                return
            yield Replayed(game, action, seat == self.seat and not by_clock, events, after)
            game = after


def _play_of(mansion: Mansion, event: Event) -> Play | None:
    """The action that the event announces. None if it is only what an action set off."""
    if event.kind in ("toss", "blast", "fall", "abandon"):
        return None
    names_a_room = event.kind in WITH_ROOM or facts.effect_used(mansion, event) == "charge"
    return Play(event.seat, Action(event.kind, event.room if names_a_room else None), event.by_clock)

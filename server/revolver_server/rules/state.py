"""The whole truth about a game."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from revolver_shared.wire.actions import HITS_TO_WIN
from revolver_shared.wire.events import Event


class Player(Struct, frozen=True):
    """One seat's secrets, and its hits."""

    room: str | None = None
    traps: tuple[str, ...] = ()  # in the mansion's order
    charge: str | None = None
    hits_taken: int = 0


class Debt(NamedTuple):
    """An answer or a retreat that must come before anything else."""

    seat: int
    kind: Literal["answer", "retreat"]


class Game(Struct, frozen=True):
    """A position. Change it with `replace`, which keeps every field that is not named."""

    players: tuple[Player, Player]
    coin: int  # the seat that will go first
    version: int  # of the rules that it is played by
    seq: int = 0  # actions accepted
    turn: int = 0
    active: int | None = None
    energy: int = 0
    acted: bool = False  # in this turn
    echoed: bool = False  # in this turn
    flooder: int | None = None
    owed: Debt | None = None
    over: bool = False
    winner: int | None = None

    def room_of(self, seat: int) -> str:
        room = self.players[seat].room
        assert room is not None, "asked before the toss"
        return room

    def with_player(self, seat: int, player: Player) -> "Game":
        first, second = self.players
        return replace(self, players=(first, player) if seat else (player, second))

    def placed(self, seat: int, room: str | None) -> "Game":
        return self.with_player(seat, replace(self.players[seat], room=room))

    def owing(self, seat: int, kind: Literal["answer", "retreat"]) -> "Game":
        """Nothing is owed after the winning hit."""
        return self if self.over else replace(self, owed=Debt(seat, kind))

    def ended(self, winner: int | None) -> "Game":
        return replace(self, over=True, winner=winner, owed=None)

    def strike(self, attacker: int, room: str | None) -> tuple["Game", bool]:
        """Hit the attacker's opponent if they are in the room."""
        victim = self.players[1 - attacker]
        if victim.room != room:
            return self, False
        game = self.with_player(1 - attacker, replace(victim, hits_taken=victim.hits_taken + 1))
        return (game.ended(attacker) if victim.hits_taken + 1 == HITS_TO_WIN else game), True


Outcome = tuple[Game, tuple[Event, ...]]


def new_game(coin: int, version: int) -> Game:
    return Game(players=(Player(), Player()), coin=coin, version=version)


def awaited(game: Game) -> list[int]:
    """The seats that have something to do. During the setup both may."""
    if game.over:
        return []
    if game.active is None:
        return [seat for seat in (0, 1) if game.players[seat].room is None]
    return [game.owed.seat if game.owed else game.active]

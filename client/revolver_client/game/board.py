"""A position as one viewer may see it, whether it comes from a live game or a record."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from revolver_shared.names import told_apart
from revolver_shared.wire.house import House
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import Deck, Ending, Owed, Phase, PublicDeck, View, WatcherView


class Side(NamedTuple):
    """One player, as far as the viewer knows them."""

    name: str
    hits_taken: int
    trap_count: int
    has_charge: bool
    could_be: Sequence[str] | None
    # Empty unless the viewer may know them:
    room: str | None = None
    traps: Sequence[str] = ()
    charge: str | None = None
    # The notebook's, which anyone may know:
    traps_could_be: Sequence[str] = ()
    traps_must_be: Sequence[str] = ()

    @classmethod
    def known(cls, deck: Deck) -> "Side":
        return cls(
            deck["name"],
            deck["hits_taken"],
            trap_count=len(deck["traps"]),
            has_charge=deck["charge"] is not None,
            could_be=deck.get("could_be"),
            room=deck["room"],
            traps=deck["traps"],
            charge=deck["charge"],
        )._with_traps_noted(deck)

    @classmethod
    def hidden(cls, seen: PublicDeck) -> "Side":
        side = cls(seen["name"], seen["hits_taken"], seen["traps"], seen["charge"], seen["could_be"])
        return side._with_traps_noted(seen)

    def _with_traps_noted(self, deck: Deck | PublicDeck) -> "Side":
        could_be, must_be = deck.get("traps_could_be"), deck.get("traps_must_be")
        return self._replace(traps_could_be=could_be or (), traps_must_be=must_be or ())

    @property
    def has_hidden_traps(self) -> bool:
        return self.trap_count > len(self.traps)

    def masked(self) -> "Side":
        return self._replace(room=None, traps=(), charge=None)


class Board(NamedTuple):
    """All that there is to draw. The server or the record tells every fact in it."""

    mansion: Mansion
    house: House
    viewer: int | None  # None for a watcher, and with all shown
    sides: dict[int, Side]  # by seat; a table that is waiting has one
    phase: Phase = "waiting"
    turn: int = 0
    active: int | None = None
    energy: int = 0
    flooded: Sequence[str] = ()
    winner: int | None = None
    owed: Owed | None = None
    ending: Ending | None = None
    costs: Mapping[str, int] = {}  # of the viewer's actions, by kind; one that is not here is free
    strikes: tuple[int, int] = (0, 0)  # by seat, while the game is under way
    days: int | None = None  # to move
    strength: int | None = None  # of the computer, in seat 1

    def showing(self, view: View | WatcherView) -> "Board":
        """The same table, in the position of that view."""
        clock = None if view["phase"] == "over" else view.get("clock")
        return self._replace(
            sides=self._sides_in(view),
            phase=view["phase"],
            turn=view["turn"],
            active=view["active"],
            energy=view["energy"],
            flooded=view["flooded"],
            winner=view["winner"],
            owed=view.get("owed"),
            ending=view.get("ending"),
            costs=view["costs"] if "you" in view else {},
            strikes=clock["strikes"] if clock else (0, 0),
            days=view.get("days"),
        )

    def _sides_in(self, view: View | WatcherView) -> dict[int, Side]:
        if "revealed" in view:
            return dict(enumerate(map(Side.known, view["revealed"])))
        if "players" in view:
            return {seat: Side.hidden(seen) for seat, seen in enumerate(view["players"]) if seen}
        seat = self.viewer or 0
        sides = {seat: Side.known(view["you"])}
        if view["opponent"]:
            sides[1 - seat] = Side.hidden(view["opponent"])
        return sides

    @property
    def you(self) -> Side | None:
        return None if self.viewer is None else self.sides.get(self.viewer)

    @property
    def room(self) -> str | None:
        return self.you.room if self.you else None

    @property
    def is_under_way(self) -> bool:
        return self.phase in ("setup", "playing")

    @property
    def awaited(self) -> int | None:
        """The seat that must act next. While both may hide, it is the viewer's."""
        if self.phase == "setup" and self.viewer is not None:
            return 1 - self.viewer if self.room else self.viewer
        if self.phase != "playing":
            return None
        return self.owed["seat"] if self.owed else self.active

    @property
    def is_withdrawn(self) -> bool:
        """Its host closed the table before anyone had joined."""
        return self.phase == "over" and len(self.sides) < 2

    @property
    def has_notebook(self) -> bool:
        return any(side.could_be is not None for side in self.sides.values())

    @property
    def seats(self) -> list[int]:
        """The seats that are taken, the viewer's first."""
        return sorted(self.sides, key=lambda seat: (seat != self.viewer, seat))

    def name(self, seat: int) -> str:
        return self.sides[seat].name if seat in self.sides else "?"

    def against(self, program: str) -> "Board":
        """The same board, with the program in seat 1 under that name."""
        return self.renamed(1, program).renamed(0, told_apart(self.name(0), program))

    def renamed(self, seat: int, name: str) -> "Board":
        return self._replace(
            sides={s: side._replace(name=name) if s == seat else side for s, side in self.sides.items()}
        )

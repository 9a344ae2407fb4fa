"""A position as one viewer may see it, whether it comes from a live game or a record."""

from collections.abc import Sequence
from typing import NamedTuple

from revolver_shared.mansion import Mansion
from revolver_shared.names import told_apart
from revolver_shared.view import Deck, Ending, Owed, Phase, PublicDeck, View, WatcherView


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
        )

    @classmethod
    def hidden(cls, seen: PublicDeck) -> "Side":
        return cls(seen["name"], seen["hits_taken"], seen["traps"], seen["charge"], seen["could_be"])

    def masked(self) -> "Side":
        return self._replace(room=None, traps=(), charge=None)


class Board(NamedTuple):
    """All that there is to draw."""

    mansion: Mansion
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

    @classmethod
    def of_view(cls, mansion: Mansion, viewer: int | None, view: View | WatcherView) -> "Board":
        if "revealed" in view:
            sides = dict(enumerate(map(Side.known, view["revealed"])))
        elif "players" in view:
            sides = {seat: Side.hidden(seen) for seat, seen in enumerate(view["players"]) if seen}
        else:
            seat = viewer or 0
            sides = {seat: Side.known(view["you"])}
            if view["opponent"]:
                sides[1 - seat] = Side.hidden(view["opponent"])
        return cls(
            mansion,
            viewer,
            sides,
            phase=view["phase"],
            turn=view["turn"],
            active=view["active"],
            energy=view["energy"],
            flooded=view["flooded"],
            winner=view["winner"],
            owed=view.get("owed"),
        ).with_names_apart()

    @property
    def you(self) -> Side | None:
        return None if self.viewer is None else self.sides.get(self.viewer)

    @property
    def room(self) -> str | None:
        return self.you.room if self.you else None

    @property
    def is_withdrawn(self) -> bool:
        """Its host closed the table before anyone had joined."""
        return self.phase == "over" and len(self.sides) < 2

    @property
    def has_notebook(self) -> bool:
        return any(side.could_be is not None for side in self.sides.values())

    @property
    def seats(self) -> list[int]:
        """The viewer's first."""
        return sorted(self.sides, key=lambda seat: (seat != self.viewer, seat))

    def name(self, seat: int) -> str:
        return self.sides[seat].name if seat in self.sides else "?"

    def with_names_apart(self) -> "Board":
        return self.renamed(1, told_apart(self.name(1), self.name(0)))

    def against(self, program: str) -> "Board":
        """With the program in seat 1 under that name."""
        return self.renamed(1, program).renamed(0, told_apart(self.name(0), program))

    def renamed(self, seat: int, name: str) -> "Board":
        return self._replace(
            sides={s: side._replace(name=name) if s == seat else side for s, side in self.sides.items()}
        )

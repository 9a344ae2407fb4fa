"""What a table's greeting tells, which holds for the whole game."""

from dataclasses import dataclass, field

from revolver_shared.wire.messages import Differences, Seated, Watching


@dataclass(frozen=True)
class Table:
    """A table, and the viewer's place at it."""

    code: str
    differences: Differences  # from the standard mansion
    is_hosted_here: bool  # its server stops with this client
    token: str | None = field(default=None, repr=False)  # None for a watcher
    lesson: int | None = None
    strength: int | None = None  # of the computer, in seat 1
    games_studied: int | None = None  # by a computer that remembers
    challenged: str | None = None  # the player for whom the other seat is kept

    @classmethod
    def of(cls, greeting: Seated | Watching, is_hosted_here: bool) -> "Table":
        code, differences = greeting["code"], greeting.get("differences", Differences(changed=(), missing=()))
        if greeting["type"] == "watching":
            return cls(code, differences, is_hosted_here)
        return cls(
            code,
            differences,
            is_hosted_here,
            greeting["token"],
            lesson=greeting.get("lesson"),
            strength=greeting.get("strength"),
            games_studied=greeting.get("studied", 0) if greeting.get("remembers") else None,
            challenged=greeting.get("challenged"),
        )

    @property
    def is_against_a_program(self) -> bool:
        return bool(self.strength or self.lesson)

    @property
    def has_private_link(self) -> bool:
        """Whether another device can reach it. A lesson, or this machine's own computer, is out of reach."""
        return bool(self.token and not self.lesson and not (self.strength and self.is_hosted_here))

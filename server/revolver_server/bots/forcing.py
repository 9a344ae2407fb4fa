"""What a player can make sure of in the rest of a turn, wherever the opponent is and whatever they answer.

The search is exact. It plays every action against all the rooms that the opponent could be in at once, which
is much faster than playing the rules in each room. A test compares the two.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from revolver_server.rules import Outlook, open_actions
from revolver_shared import facts
from revolver_shared.wire.actions import Action
from revolver_shared.wire.advice import Planned
from revolver_shared.wire.mansion import Mansion


class Result(NamedTuple):
    """One way in which an action can turn out, as its player can tell."""

    turn: "Turn"
    hit: bool = False


class Turn(NamedTuple):
    """A turn under way, as its player knows it."""

    mansion: Mansion
    me: Outlook
    theirs: frozenset[str]  # the rooms that the opponent could be in

    def kind_of(self, action: Action) -> str:
        """The action's kind, or which effect it is."""
        return (action.kind == "effect" and facts.effect_in(self.mansion, self.me.room)) or action.kind

    def target(self, action: Action) -> str | None:
        """Where an opponent would be hit at once."""
        return facts.target(self.mansion, self.me.room, self.mansion.flooded(self.me.flooding), action)

    def actions(self) -> list[Action]:
        """Those that keep the turn going."""
        return [
            each for each in open_actions(self.mansion, self.me) if each.kind not in ("end_turn", "resign")
        ]

    def forcing(self, hits: int) -> dict[Action, int]:
        """The actions after which that many hits are still certain, and how many actions each way takes."""
        lengths = {action: _length(self.results(action), hits) for action in self.actions()}
        return {action: length for action, length in lengths.items() if length is not None}

    def can_force(self, hits: int) -> bool:
        return _shortest(self, hits) is not None

    def way_to_hit(self) -> list[Planned]:
        """The shortest way to a certain hit, as far as the hit or the first action with several results."""
        lengths = self.forcing(1)
        action = min(lengths, key=lengths.__getitem__)
        first, *others = self.results(action)
        rest = [] if others or first.hit else first.turn.way_to_hit()
        return [{"action": action.to_json(), "origin": self.me.room}, *rest]

    def results(self, action: Action) -> list[Result]:
        """Each is as things stand once the opponent has given any answer or retreat that they owe."""
        kind, target, theirs = self.kind_of(action), self.target(action), self.theirs
        after = self._replace(me=self._after(kind, action))
        if kind in ("listen", "echo"):
            return [Result(after._replace(theirs=rooms)) for rooms in self._heard(kind)]
        if (
            target is None
            and kind == "trapdoor"
            and (door := self.mansion.effects["trapdoor"]).room in theirs
        ):
            return [Result(after._replace(theirs=theirs - {door.room} | {door.into or ""}))]
        if target is None or target not in theirs:
            return [Result(after)]
        hit = Result(after._replace(theirs=self._once_hit(kind, target)), hit=True)
        return [Result(after._replace(theirs=theirs - {target})), hit] if len(theirs) > 1 else [hit]

    def _after(self, kind: str, action: Action) -> Outlook:
        mansion, me = self.mansion, self.me
        energy = me.energy - facts.cost(mansion, me.room, action.kind) + (kind == "second_wind")
        me = replace(me, stage="retreat" if kind == "shoot" else "turn", energy=energy, acted=True)
        match kind:
            case "move" | "retreat":
                return replace(me, room=action.room)
            case "jump":
                return replace(me, room=mansion.effects["jump"].room)
            case "set_trap":
                return replace(me, traps=tuple(each for each in mansion.ids if each in (*me.traps, me.room)))
            case "detonate":
                return replace(me, traps=tuple(each for each in me.traps if each != action.room))
            case "echo":
                return replace(me, echoed=True)
            case "flood":
                return replace(me, flooding=True)
            case "charge":
                return replace(me, charged=True)
        return me

    def _heard(self, kind: str) -> Iterator[frozenset[str]]:
        """The rooms that are left open by each thing that can be heard."""
        floor = self.mansion.effects["echo"].floor if kind == "echo" else None
        found = {room for room in self.theirs if self.mansion.by_id[room].floor == floor}
        yield from (frozenset([room]) for room in found)
        answering = self.theirs - found
        yield from {rooms for named in self.mansion.rooms if (rooms := answering.intersection(named.move))}

    def _once_hit(self, kind: str, target: str) -> frozenset[str]:
        """Only the water makes its victim move."""
        if kind in ("shoot", "detonate"):
            return frozenset([target])
        (water,) = self.mansion.flooded(True)
        return frozenset(self.mansion.by_id[water].move)


@lru_cache(maxsize=8192)
def _shortest(turn: Turn, hits: int) -> int | None:
    """How many actions make sure of the hits. None if none do."""
    if not hits:
        return 0
    useful = (turn.results(action) for action in turn.actions() if not _is_idle(turn, action))
    lengths = (_length(results, hits) for results in useful if Result(turn) not in results)
    return min(filter(None, lengths), default=None)


def _length(results: list[Result], hits: int) -> int | None:
    """The same, after the worst of an action's results, and counting that action."""
    longest = 0
    for turn, hit in results:
        if (length := _shortest(turn, hits - hit)) is None:
            return None
        longest = max(longest, length)
    return 1 + longest


def _is_idle(turn: Turn, action: Action) -> bool:
    """It cannot bring a hit nearer. A shot at nobody, with its retreat, is only a dear way to move."""
    return turn.kind_of(action) == "charge" or (action.kind == "shoot" and action.room not in turn.theirs)

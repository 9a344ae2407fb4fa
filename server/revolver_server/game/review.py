"""Picks the few moments that decided a game.

Each verdict rests on what the player could know: the notebook, and the actions open to them. Hindsight only
ranks the verdicts, by how soon a hit followed.
"""

from collections.abc import Iterator, Sequence

from revolver_server.game.match import Match
from revolver_server.rules.notebook import Notebook
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.record import Moment

MOST_MOMENTS = 6
LONG_SHOT = 3  # rooms open, or more
SOON = 3  # turns


class Review:
    def __init__(self) -> None:
        self._found: list[tuple[int, Moment]] = []  # with the turn of each
        self._hits: list[tuple[int, int]] = []  # turn and victim
        self._chance: Moment | None = None  # a sure hit not yet taken in this turn

    def consider(self, match: Match, events: Sequence[Event]) -> None:
        """Call before each action is accepted, with its events."""
        assert match.notebook is not None
        game, action = match.game, events[0]
        self._hits += [(game.turn, 1 - event.seat) for event in events if event.hit]
        if action.seat == game.active and not game.owed:
            self._chance = None if action.hit else self._chance or _sure_hit(match, match.notebook, action)
        if action.kind == "end_turn":
            if self._chance and not action.by_clock:
                self._found.append((game.turn, self._chance))
            self._chance = None
        if not action.by_clock:
            self._found += [(game.turn, moment) for moment in _verdicts(match, match.notebook, action)]

    def moments(self) -> list[Moment]:
        weighed = [(self._weight(turn, moment), moment["step"], moment) for turn, moment in self._found]
        best = sorted((each for each in weighed if each[0]), key=lambda each: each[:2])[-MOST_MOMENTS:]
        return sorted((moment for *_, moment in best), key=lambda moment: moment["step"])

    def _weight(self, turn: int, moment: Moment) -> int:
        if any(victim == moment["seat"] and 0 <= when - turn <= SOON for when, victim in self._hits):
            return 4
        weights = {"missed_sure_hit": 4, "sure_hit": 3, "gamble_paid": 3, "gave_away": 2, "long_shot": 1}
        return weights.get(moment["kind"], 0)


def _sure_hit(match: Match, notebook: Notebook, taken: Event) -> Moment | None:
    room, *others = notebook.could_be(1 - taken.seat)
    if others:
        return None
    for action in sorted(match.legal(taken.seat)):  # a trap before a shot: it gives less away
        if _target(match, taken.seat, action) == room:
            return {
                "step": match.game.seq,
                "seat": taken.seat,
                "kind": "missed_sure_hit",
                "room": room,
                "rooms": 1,
                "better": action.to_json(),
            }
    return None


def _target(match: Match, seat: int, action: Action) -> str | None:
    """The room in which the action would hit at once."""
    if action.kind in ("shoot", "detonate"):
        return action.room
    mansion = match.mansion
    kind = mansion.by_id[match.game.room_of(seat)].effect if action.kind == "effect" else None
    flooded = mansion.flooded(match.game.flooder is not None)
    if kind == "flood" or (kind == "trapdoor" and mansion.effects[kind].into in flooded):
        return mansion.effects[kind].room
    return None


def _verdicts(match: Match, notebook: Notebook, event: Event) -> Iterator[Moment]:
    step, seat, room = match.game.seq, event.seat, event.room or ""
    suspects = notebook.could_be(1 - seat)
    legal = match.legal(seat)
    if event.hit:
        room = event.room or _target(match, seat, Action("effect")) or ""
        rooms = len(suspects)
        yield Moment(
            step=step, seat=seat, kind="gamble_paid" if rooms > 1 else "sure_hit", room=room, rooms=rooms
        )
    elif event.kind == "shoot" and len(suspects) >= LONG_SHOT:
        yield Moment(step=step, seat=seat, kind="long_shot", room=room, rooms=len(suspects))
    elif event.kind == "answer":
        left = {
            answer: len(notebook.after(event._replace(room=answer.room)).could_be(seat))
            for answer in legal
            if answer.kind == "answer"
        }
        best, rooms = max(left, key=left.__getitem__), left[Action("answer", room)]
        if rooms <= 2 and rooms < left[best]:
            yield Moment(
                step=step, seat=seat, kind="gave_away", room=room, rooms=rooms, better=best.to_json()
            )
    elif event.kind == "end_turn" and match.game.energy and len(notebook.could_be(seat)) == 1:
        yield Moment(step=step, seat=seat, kind="stood_exposed", room=match.game.room_of(seat), rooms=1)

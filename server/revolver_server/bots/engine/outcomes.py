"""Everything that can be announced next, and what each announcement says about the secrets."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from revolver_server.bots.engine.actions import (
    ANSWER,
    ANYWHERE,
    BALCONY,
    BASEMENT,
    BEDROOM,
    CHARGE,
    DETONATE,
    EFFECT,
    END_TURN,
    FIRING_LINES,
    FOYER,
    GO,
    KITCHEN,
    LIBRARY,
    LISTEN,
    ROOMS,
    SET_TRAP,
    SHOOT,
    UPSTAIRS,
    Flags,
    each_room,
    only,
)
from revolver_server.bots.engine.facts import Facts
from revolver_server.rules.legal import MOST_TRAPS
from revolver_shared.wire.events import Event

_IN = [only(room) for room in range(len(ROOMS))]


class Outcome(NamedTuple):
    """One announcement. Its conditions on the two seats are separate, which keeps their odds independent."""

    event: Event  # as a watcher sees it; of two events, the later
    facts: Facts  # afterwards
    actions: slice  # the mover took one of these
    mine: Flags = ANYWHERE  # in one of these rooms
    theirs: Flags = ANYWHERE  # while the other seat was in one of these
    blast: int | None = None  # and had charged this one

    @property
    def opens_trapdoor(self) -> bool:
        return self.event.kind == "effect" and self.event.origin == ROOMS[LIBRARY]


@lru_cache(maxsize=256)
def outcomes(facts: Facts) -> dict[Event, Outcome]:
    """All that the facts allow to be announced next. The odds may rule some of it out."""
    listed = _settlements(facts) if facts.debt else _choices(facts)
    return {outcome.event: outcome for outcome in listed}


def _just(action: int) -> slice:
    return slice(action, action + 1)


def _settlements(facts: Facts) -> Iterator[Outcome]:
    me = facts.mover
    if facts.active is None and me == 0:
        yield Outcome(Event("start", me), facts.owing(1, "start"), each_room(GO))
    elif facts.active is None:
        for first in 0, 1:
            yield Outcome(Event("toss", first), facts.turn_of(first), each_room(GO))
    elif facts.debt == "retreat":
        yield Outcome(Event("retreat", me), facts.owing(facts.active, None), each_room(GO))
    else:
        settled = facts.owing(facts.active, None)
        for room, name in enumerate(ROOMS):
            yield Outcome(Event("answer", me, room=name), settled, _just(ANSWER + room))


def _choices(facts: Facts) -> Iterator[Outcome]:
    me, mine = facts.mover, facts.seats[facts.mover]
    yield from _ends_of_turn(facts)
    yield from _free_effects(facts)
    if facts.energy >= 1:
        paid = facts.paid(1)
        yield from _paid_effects(paid)
        yield Outcome(Event("move", me), paid, each_room(GO))
        yield Outcome(Event("listen", me), paid.owing(1 - me, "answer"), _just(LISTEN))
        if mine.traps < MOST_TRAPS:
            armed = paid.with_seat(me, mine._replace(traps=mine.traps + 1))
            yield Outcome(Event("set_trap", me), armed, _just(SET_TRAP))
        if mine.traps:
            spent = paid.with_seat(me, mine._replace(traps=mine.traps - 1))
            for room, name in enumerate(ROOMS):
                yield from _attack(
                    Outcome(Event("detonate", me, room=name), spent, _just(DETONATE + room)), room
                )
    if facts.energy >= 2:
        fired = facts.paid(2).owing(me, "retreat")
        for origin, room in zip(*(axis.tolist() for axis in FIRING_LINES.nonzero()), strict=True):
            shot = Event("shoot", me, ROOMS[origin], ROOMS[room])
            yield from _attack(Outcome(shot, fired, _just(SHOOT + room), _IN[origin]), room)


def _attack(attack: Outcome, room: int, drowns: bool = False) -> Iterator[Outcome]:
    """An attack's two outcomes: a miss, and a hit."""
    victim = 1 - attack.event.seat
    struck = attack.facts.struck(victim)
    if drowns:
        struck = struck.owing(victim, "retreat")
    yield attack._replace(event=attack.event._replace(hit=False), theirs=~_IN[room])
    yield attack._replace(event=attack.event._replace(hit=True), theirs=_IN[room], facts=struck)


def _ends_of_turn(facts: Facts) -> Iterator[Outcome]:
    me, other = facts.mover, 1 - facts.mover
    passed, action = facts.turn_of(other), _just(END_TURN)
    if not facts.seats[other].charged:
        yield Outcome(Event("end_turn", me), passed, action)
        return
    for room, name in enumerate(ROOMS[:BASEMENT]):
        yield Outcome(Event("blast", other, None, name, False), passed, action, ~_IN[room], blast=room)
        yield Outcome(
            Event("blast", other, None, name, True), passed.struck(me), action, _IN[room], blast=room
        )


def _effect(seat: int, origin: int, facts: Facts) -> Outcome:
    return Outcome(Event("effect", seat, ROOMS[origin]), facts, _just(EFFECT), _IN[origin])


def _free_effects(facts: Facts) -> Iterator[Outcome]:
    me = facts.mover
    yield _effect(me, BALCONY, facts.paid(0))
    if not facts.acted:
        yield _effect(me, KITCHEN, facts.paid(-1))
    if not facts.echoed:
        echo = _effect(me, FOYER, facts.paid(0)._replace(echoed=True))
        yield echo._replace(facts=echo.facts.owing(1 - me, "answer"), theirs=~only(*UPSTAIRS))
        for room in UPSTAIRS:
            yield echo._replace(event=echo.event._replace(room=ROOMS[room]), theirs=_IN[room])


def _paid_effects(paid: Facts) -> Iterator[Outcome]:
    me, mine = paid.mover, paid.seats[paid.mover]
    flood = _effect(me, BEDROOM, paid.with_seat(me, mine._replace(flooding=True)))
    yield from _attack(flood, BASEMENT, drowns=True)
    trapdoor = _effect(me, LIBRARY, paid)
    if paid.flooded:
        yield from _attack(trapdoor, KITCHEN, drowns=True)
    else:
        yield trapdoor._replace(event=trapdoor.event._replace(hit=False))
    charge = _effect(me, BASEMENT, paid.with_seat(me, mine._replace(charged=True)))
    yield charge._replace(actions=each_room(CHARGE))

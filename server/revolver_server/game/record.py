"""Turns the log of a finished game into its record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.game.table import Entry, Table
from revolver_shared import facts
from revolver_shared.wire.events import Event
from revolver_shared.wire.levels import level_of
from revolver_shared.wire.record import Moment, Record, Step


def unplayed(finished: Table) -> Table:
    """The table as it was before its first action, with a notebook."""
    terms, game = finished.terms._replace(notebook=True), finished.match.game
    match = terms.new_match(game.coin, finished.match.names, game.version)
    return replace(finished, terms=terms, match=match, strikes=[0, 0])


def make_record(finished: Table, log: Sequence[Entry]) -> Record:
    """A finished game's record, but for its analysis."""
    table, terms, steps = unplayed(finished), finished.terms, list[Step]()
    match = table.match
    for entry in log:
        since = len(match.events)
        table.replay([entry])
        steps.append(_step(match, since))
    record: Record = {
        "format": "revolver-noir-replay",
        "version": 1,
        "rules": match.game.version,
        "mansion": terms.mansion,
        "computer": level_of(terms.strength) if terms.strength else None,
        "winner": match.game.winner,
        "ending": facts.ending(match.events[-1]),
        "steps": steps,
        "review": list(_hits(match, steps)),
    }
    if terms.strength:
        record["strength"] = terms.strength
    if terms.days:
        record["days"] = terms.days
    if finished.progress.ended_at:
        record["ended_at"] = finished.progress.ended_at
    if finished.is_hinted:
        record["hinted"] = True
    if terms.lesson:
        record["lesson"] = terms.lesson
    return record


def _hits(match: Match, steps: Sequence[Step]) -> Iterator[Moment]:
    """The record's `review`, which lists the hits."""
    for at, step in enumerate(steps):
        for event in map(Event.from_json, step["events"]):
            if event.hit:
                rooms = len(steps[at - 1]["decks"][1 - event.seat].get("could_be") or ())
                kind: Literal["sure_hit", "gamble_paid"] = "sure_hit" if rooms == 1 else "gamble_paid"
                room = facts.room_struck(match.mansion, event) or ""
                yield Moment(step=at, seat=event.seat, kind=kind, room=room, rooms=rooms)


def _step(match: Match, since: int) -> Step:
    game = match.game
    seen = [projection.events_json(match.mansion, match.history(seat, since), game.turn) for seat in (0, 1)]
    decks = [projection.deck(game, match.names, match.notebook, seat) for seat in (0, 1)]
    return {
        "events": projection.events_json(match.mansion, match.events[since:], game.turn),
        "seen": (seen[0], seen[1]),
        "turn": game.turn,
        "active": game.active,
        "energy": game.energy,
        "flooded": match.mansion.flooded(game.flooder is not None),
        "decks": (decks[0], decks[1]),
    }

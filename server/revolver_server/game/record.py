"""Turns the log of a finished game into its record."""

from collections.abc import Sequence

from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.game.review import Review
from revolver_server.game.table import Entry, Table
from revolver_shared import facts
from revolver_shared.record import Record, Step


def make_record(finished: Table, log: Sequence[Entry]) -> Record:
    terms = finished.terms._replace(notebook=True)
    game = finished.match.game
    match = terms.new_match(game.coin, finished.match.names, game.version)
    table, review, steps = Table(finished.id, finished.code, terms, match, []), Review(), list[Step]()
    for entry in log:
        outcome = table.attempt(match.numbers[entry.seat], entry)
        review.consider(match, outcome[1])
        since = len(match.events)
        table.accept(entry, outcome)
        steps.append(_step(match, since))
    return {
        "format": "revolver-noir-replay",
        "version": 1,
        "rules": game.version,
        "mansion": terms.mansion,
        "computer": terms.computer,
        "winner": match.game.winner,
        "ending": facts.ending(match.events[-1]),
        "steps": steps,
        "review": review.moments(),
    }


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

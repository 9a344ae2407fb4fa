"""Turns the log of a finished game into its record."""

from collections.abc import Sequence

from revolver_server import rules
from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.game.review import Review
from revolver_server.game.table import Entry, Table
from revolver_shared.record import Record, Step


def make_record(finished: Table, log: Sequence[Entry]) -> Record:
    terms = finished.terms._replace(notebook=True)
    table = Table(finished.id, finished.code, terms, finished.coin, finished.names, [])
    match, review, steps = table.match, Review(), list[Step]()
    for entry in log:
        outcome = table.attempt(match.numbers[entry.seat], entry)
        review.consider(match, outcome[1])
        since = len(match.events)
        table.accept(entry, outcome)
        steps.append(_step(match, since))
    return {
        "format": "revolver-noir-replay",
        "version": 1,
        "rules": rules.RULES_VERSION,
        "mansion": terms.mansion.to_json(),
        "computer": terms.computer,
        "winner": match.game.winner,
        "steps": steps,
        "review": review.moments(),
    }


def _step(match: Match, since: int) -> Step:
    game = match.game
    seen = [[event.to_json() for event in match.history(seat, since)] for seat in (0, 1)]
    decks = [projection.deck(game, match.names, match.notebook, seat) for seat in (0, 1)]
    return {
        "events": [event.to_json() for event in match.events[since:]],
        "seen": (seen[0], seen[1]),
        "turn": game.turn,
        "active": game.active,
        "energy": game.energy,
        "flooded": match.mansion.flooded(game.flooder is not None),
        "decks": (decks[0], decks[1]),
    }

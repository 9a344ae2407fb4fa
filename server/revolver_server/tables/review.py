"""Gives a finished game's record its analysis. It is slow, so call it on a thread."""

from collections.abc import Iterator, Sequence

from revolver_server import bots
from revolver_server.bots.review import Choice, analyse
from revolver_server.game.projection import WATCHER
from revolver_server.game.record import make_record, unplayed
from revolver_server.game.table import Entry, Table
from revolver_server.tables.failures import log_failure
from revolver_shared.wire.record import Analysis, Record


def reviewed_record(finished: Table, entries: Sequence[Entry]) -> Record:
    record = make_record(finished, entries)
    if not finished.terms.lesson and record["ending"] != "called_off":
        record["analysis"] = _analysis(finished, entries)
    return record


def _analysis(finished: Table, entries: Sequence[Entry]) -> Analysis:
    mansion = finished.terms.mansion
    if bots.has_engine(mansion):
        try:
            return analyse(mansion, bots.make_analyst(mansion), _choices(finished, entries))
        except Exception as error:
            log_failure(f"the review of table {finished.id}", error)
    planner = bots.make_analyst(mansion, use_engine=False)
    return {**analyse(mansion, planner, _choices(finished, entries)), "stands_in": True}


def _choices(finished: Table, entries: Sequence[Entry]) -> Iterator[Choice]:
    table = unplayed(finished)
    match = table.match
    for entry in entries:
        assert entry.action, "a game that was called off has no review"
        before, since = match.view(entry.seat), len(match.events)
        table.replay([entry])
        announced = match.history(WATCHER, since)
        is_made_there = not (entry.by_clock or entry.ahead)
        yield Choice(
            entry.seat, entry.action, is_made_there, before, announced, (match.view(0), match.view(1))
        )

"""Works out all that one action will change, so that it can be saved before any of it happens."""

from msgspec import Struct

from revolver_server import rules
from revolver_server.game.summary import Progress
from revolver_server.game.table import Entry, Table
from revolver_server.rules.state import Outcome
from revolver_shared import facts
from revolver_shared.wire.actions import Action


class Now(Struct, frozen=True):
    """The present, by two clocks."""

    date: int  # in seconds since 1970; it may be wrong
    uptime: int  # the seconds for which this data folder has been served; nobody can set it


class Step(Struct, frozen=True):
    """An action that has been checked, and how things will stand after it."""

    entry: Entry
    outcome: Outcome
    progress: Progress


def plan(table: Table, number: int, entry: Entry, now: Now) -> list[Step]:
    """The action's step, and that of any answer to it that was chosen ahead. Raises `Refused`."""
    outcome = game, _ = table.attempt(number, entry)
    first = Step(entry, outcome, progress_after(table.progress, outcome, now))
    if not (game.owed and game.owed.kind == "answer" and table.answers_ahead[game.owed.seat]):
        return [first]
    seat = game.owed.seat
    answer = _answer_ahead(table, seat, outcome)
    game, (answered, *rest) = rules.play(table.terms.mansion, game, seat, answer)
    outcome = game, (answered._replace(ahead=True), *rest)
    return [
        first,
        Step(Entry(seat, answer, ahead=True), outcome, progress_after(first.progress, outcome, now)),
    ]


def first_progress(now: Now) -> Progress:
    """The progress of a game whose second seat has just been taken."""
    return Progress(awaits0=True, awaits1=True, awaited_since=now.uptime)


def progress_after(before: Progress, outcome: Outcome, now: Now) -> Progress:
    """The progress after an action. A deadline restarts with each turn, and for someone newly awaited."""
    game, events = outcome
    awaited = rules.awaited(game)
    is_fresh = game.turn != before.turn or not all(map(before.awaits, awaited))
    return Progress(
        turn=game.turn,
        awaits0=0 in awaited,
        awaits1=1 in awaited,
        awaited_since=now.uptime if is_fresh else before.awaited_since,
        hits_taken0=game.players[0].hits_taken,
        hits_taken1=game.players[1].hits_taken,
        winner=game.winner,
        ending=facts.ending(events[-1]) if game.over else None,
        ended_at=now.date if game.over else None,
    )


def _answer_ahead(table: Table, seat: int, asking: Outcome) -> Action:
    """The room that the player chose or, if a fall has made that illegal, the one that tells least.

    The second is worked out in either case, so that a fall takes no longer.
    """
    mansion, (game, events) = table.terms.mansion, asking
    could_be = table.match.notebook_after(events).could_be(seat)
    legal = mansion.by_id[game.room_of(seat)].move
    vaguest = max(legal, key=lambda room: sum(room in mansion.by_id[each].move for each in could_be))
    chosen = table.answers_ahead[seat]
    return Action("answer", chosen if chosen in legal else vaguest)

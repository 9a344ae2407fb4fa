"""What begins to wait for a player, and when to tell them of it."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from revolver_server.game.summary import DAY, Progress, Summary
from revolver_server.game.table import Table, Terms

SEEMS_HERE_SECONDS = 300  # for which a player who is connected to the table is left to notice
AT_ONCE = 0  # and not the present uptime, which a kill sets back a little

Kind = Literal["move", "guest", "challenge", "rematch", "next_game", "result", "deadline", "trial"]
Owners = Sequence[str | None]


class Alert(NamedTuple):
    """Something to tell a player about a game. It replaces an unsent one of the same kind."""

    player: str
    kind: Kind | None  # None takes back the unsent ones, but for a deadline's
    due: int = AT_ONCE  # by the server's uptime


def alert_for(
    terms: Terms, owners: Owners, seat: int, kind: Kind | None, uptime: int, is_here: bool = False
) -> list[Alert]:
    """The alert for a seat's player, if it has one and their opponent is another person."""
    player = owners[seat]
    if player is None or terms.has_computer or player == owners[1 - seat]:
        return []
    return [Alert(player, kind, uptime + SEEMS_HERE_SECONDS if is_here else AT_ONCE)]


def alerts_at_start(
    terms: Terms, owners: Owners, progress: Progress, kind: Kind, actor: int | None, here: Container[int]
) -> list[Alert]:
    """The alerts of a game that begins because of what the seat `actor` did."""
    other = 0 if actor else 1
    alerts = alert_for(terms, owners, other, kind, progress.awaited_since, other in here)
    return [*alerts, *_deadline_alerts(terms, owners, progress)]


def alerts_after(
    table: Table, actor: int | None, after: Progress, here: Container[int], uptime: int
) -> Iterator[Alert]:
    """The alerts of an action that will bring the table's progress to `after`. The clock's has no `actor`."""
    terms, owners, before = table.terms, table.owners, table.progress
    is_new_turn = after.turn != before.turn
    newly_awaited = [
        seat for seat in (0, 1) if after.awaits(seat) and (is_new_turn or not before.awaits(seat))
    ]
    for seat in (0, 1):
        if seat == actor:  # they have seen whatever was waiting for them
            yield from alert_for(terms, owners, seat, None, uptime)
        elif after.ending:
            yield from alert_for(terms, owners, seat, "result", uptime, seat in here)
        elif seat in newly_awaited:
            yield from alert_for(terms, owners, seat, "move", uptime, seat in here)
    if newly_awaited or after.awaited_since != before.awaited_since:
        yield from _deadline_alerts(terms, owners, after)


def warning_time(days: int, progress: Progress) -> int:
    """A day before the deadline, or six hours before one that is only a day long."""
    return progress.awaited_since + days * DAY - (DAY if days > 1 else DAY // 4)


def still_holds(kind: Kind, summary: Summary, seat: int) -> bool:
    """Whether what the alert tells of is still waiting for that seat."""
    match kind:
        case "challenge":
            return summary.phase == "waiting"
        case "rematch":
            return summary.offer_seat == 1 - seat and not summary.rematch
        case "result":
            return not summary.is_withdrawn
    return summary.progress.awaits(seat)


def _deadline_alerts(terms: Terms, owners: Owners, progress: Progress) -> Iterator[Alert]:
    for seat in (0, 1):
        if terms.days and progress.awaits(seat):
            for alert in alert_for(terms, owners, seat, "deadline", progress.awaited_since):
                yield alert._replace(due=warning_time(terms.days, progress))

"""Writes out a long game's events on a thread, for someone who is entering it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from revolver_server.game.match import Match
from revolver_server.game.projection import events_json, seen_by
from revolver_server.tables.long_lists import encode_items, with_items
from revolver_shared.encoding import encode
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Update

LONG = 150  # events; fewer are quicker to write than to hand to a thread


class History(NamedTuple):
    """What one viewer saw of a game's first `length` events, as the items of a JSON list."""

    length: int
    items: bytes

    def before(self, update: Update) -> bytes:
        """The update has the events that came after these."""
        return with_items(encode(update), "events", self.items)


NO_HISTORY = History(0, b"")


def is_long(match: Match) -> bool:
    return len(match.events) > LONG


async def write_history(match: Match, viewer: int | None) -> History:
    return await asyncio.to_thread(_write, match.mansion, match.events.copy(), match.game.turn, viewer)


def _write(mansion: Mansion, events: Sequence[Event], turn: int, viewer: int | None) -> History:
    return History(len(events), encode_items(events_json(mansion, seen_by(mansion, events, viewer), turn)))

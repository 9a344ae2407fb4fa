"""Raises a stored replay to today's shape, so that nothing else need know an older one."""

from revolver_shared import facts
from revolver_shared.names import told_apart
from revolver_shared.wire.events import Event, Events
from revolver_shared.wire.levels import STRENGTH_OF
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.record import Record


def upgrade(record: Record) -> Record:
    """Adds what the oldest replays lack: the ending, the level's number, and each event's turn and effect.

    They may also have two players of one name, and a review that blames a player for what the clock did.
    """
    steps = record["steps"]
    if "ending" not in record and steps[-1]["events"]:
        record["ending"] = facts.ending(Event.from_json(steps[-1]["events"][-1]))
    if level := record.get("computer"):
        record.setdefault("strength", STRENGTH_OF[level])
    for step in steps:
        first, second = step["decks"]
        second["name"] = told_apart(second["name"], first["name"])
        for events in (step["events"], *step["seen"]):
            _add_facts(record["mansion"], events, step["turn"])
    by_clock = {at for at, step in enumerate(steps) if step["events"] and step["events"][0].get("by_clock")}
    record["review"] = [
        moment
        for moment in record["review"]
        if moment["step"] not in by_clock or moment["kind"] in ("sure_hit", "gamble_paid")
    ]
    return record


def _add_facts(mansion: Mansion, events: Events, turn_after: int) -> None:
    with_turns = facts.with_turns([Event.from_json(event) for event in events], turn_after)
    for stored, (turn, event) in zip(events, with_turns, strict=True):
        stored.setdefault("turn", turn)
        if effect := facts.effect_used(mansion, event):
            stored.setdefault("effect", effect)

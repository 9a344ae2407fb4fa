"""The moments of a finished game that neither player knew were close."""

from collections.abc import Iterator

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator
from revolver_shared.wire.record import Record


def near_misses(narrator: Narrator, record: Record) -> Iterator[str]:
    """Both players in one room, and an attack on the room that its target had only just left."""
    form = "them" if record.get("seat") is None else "you"
    rooms: list[str | None] = [None, None]
    left: list[tuple[str | None, int]] = [(None, 0), (None, 0)]  # each seat's last room, and when it left
    for step in record["steps"]:
        turn = step["turn"]
        for event in map(SeenEvent.of, step["events"]):
            room, left_in = left[1 - event.seat]
            if event.is_a_miss and event.room == room and left_in >= turn - 1:
                name = narrator.board.name(event.seat)
                yield narrator.say("replay.too_late", turn=turn, name=name, room=narrator.room(room))
        movers = [seat for seat, deck in enumerate(step["decks"]) if deck["room"] != rooms[seat]]
        for seat in movers:
            left[seat], rooms[seat] = (rooms[seat], turn), step["decks"][seat]["room"]
        if movers and rooms[0] and rooms[0] == rooms[1]:
            yield narrator.say(f"replay.same_room.{form}", turn=turn, room=narrator.room(rooms[0]))

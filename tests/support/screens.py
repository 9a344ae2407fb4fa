"""The full screen as text, painted in memory."""

from dataclasses import replace

from revolver_client.game.board import Board
from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator
from revolver_client.language.words import Words
from revolver_client.screen.widgets.canvas import Canvas
from revolver_server.game.projection import events_json
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.house import house_of
from revolver_shared.wire.mansion import Room, RoomNames


class Unarranged(Canvas):
    """Keeps what is written in reading order, so that a test can look for a Persian sentence."""

    def __init__(self, size, rtl, is_ascii):
        super().__init__(*size, "logical", rtl, is_ascii)
        self.written = []

    def label(self, x, y, text, style="", bidi=None):
        size = super().label(x, y, text, style, bidi)
        self.written.append((x, y, text))
        return size

    @property
    def lines(self):
        return ["".join(span.text for span in row) for row in self.runs()]

    def words_in(self, left, top, right, bottom):
        return " ".join(text for x, y, text in self.written if left <= x < right and top <= y < bottom)


def painted(painter, size=(80, 24), lang="en", is_ascii=False):
    canvas = Unarranged(size, lang == "fa", is_ascii)
    painter(canvas)
    return canvas


def narrator_of(match, viewer=0, lang="en"):
    view = match.watcher_view() if viewer is None else match.view(viewer)
    return Narrator(Words(lang), Board(match.mansion, house_of(match.mansion), viewer, {}).showing(view))


def events_of(match, viewer=0):
    told = events_json(match.mansion, match.history(viewer), match.game.turn)
    return [SeenEvent.of(event) for event in told]


def mansion_of_nine(name="{}"):
    """The standard one and an attic, with every room's name put into `name`."""
    standard = standard_mansion()
    attic = Room("attic", RoomNames("Attic", "زیرشیروانی"), "upper", ("hall",), ("attic", "hall"))
    rooms = [
        replace(room, move=(*room.move, "attic")) if room.id == "hall" else room for room in standard.rooms
    ]
    named = (
        replace(room, name=RoomNames(name.format(room.name.en)[:24], name.format(room.name.fa)[:24]))
        for room in (*rooms, attic)
    )
    return replace(standard, rooms=tuple(named))

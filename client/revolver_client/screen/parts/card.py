"""The top card of the player's deck: the room that they are in."""

from collections.abc import Sequence
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_client.screen.house.furniture import furniture
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, flow, width_of
from revolver_shared.wire.mansion import Room

EDGES = 4  # columns: a border and a space on each side


class Card(NamedTuple):
    """A room's card, set for one width."""

    room: Room
    title: Sequence[Row]
    ways: Sequence[Row]  # where one can move and shoot
    effect: Span
    does: Sequence[Row]

    @classmethod
    def of(cls, narrator: Narrator, room: Room, width: int, by_number: bool) -> "Card":
        say, inside = narrator.say, width - EDGES
        heads = [say("key.move"), say("key.shoot")]
        indent = max(map(width_of, heads))
        ways: list[Row] = []
        for head, rooms in zip(heads, (room.move, room.shoot), strict=True):
            for at, row in enumerate(_listed(narrator, rooms, inside - indent - 1, by_number)):
                margin = "" if at else head
                ways.append([Span(margin, theme.FAINT), *[Span("")] * (indent - width_of(margin)), *row])
        title = flow([Span(f"{narrator.number(room.id)} {narrator.room(room.id)}".upper())], inside)
        if not (kind := narrator.effect_in(room.id)):
            return cls(room, title, ways, Span(""), flow([Span(say("card.no_effect"), theme.FAINT)], inside))
        price = "●" * narrator.mansion.effects[kind].cost or say("screen.free")
        effect = Span(say("screen.effect", effect=say(f"effect.{kind}.name"), price=price), theme.LAMP)
        does = narrator.effect(kind).partition(": ")[2]
        return cls(room, title, ways, effect, flow([Span(does[:1].upper() + does[1:])], inside))

    @property
    def height(self) -> int:
        """The least that it needs."""
        return len(self.title) + len(self.ways) + len(self.does) + 3

    def paint(self, canvas: Canvas, area: Area) -> None:
        """Spare rows go to a picture of the room."""
        x, inside, edge = area.x + 2, area.width - EDGES, theme.CARD_EDGE
        canvas.fill(area, "│", edge)
        canvas.fill(Area(area.x + 1, area.y, area.width - 2, area.height), " ", theme.CARD)
        divider = area.bottom - 2 - len(self.does)
        for y, (left, right) in ((area.y, "╭╮"), (divider, "├┤"), (area.bottom - 1, "╰╯")):
            canvas.draw(area.x, y, left + "─" * (area.width - 2) + right, edge)
        canvas.fill(Area(area.x + 1, divider, area.width - 2, 1), "─", f"{theme.CARD} {edge}")
        for y, (title,) in enumerate(self.title, area.y + 1):
            canvas.band(area.x + 1, y, area.width - 2, title.text, f"bold {theme.LAMPLIGHT}")
        spare = area.height - self.height
        picture = () if canvas.is_ascii else furniture(self.room.id, inside, spare)
        for y, line in enumerate(picture, area.y + 1 + len(self.title) + (spare - len(picture)) // 2):
            canvas.draw(x + (inside - len(line)) // 2, y, line, f"{theme.CARD} {theme.LIT_FURNITURE}")
        canvas.rows(x, divider - len(self.ways), inside, self.ways, on=theme.CARD)
        if self.effect.text:
            canvas.centred(
                x - 1, divider, inside + 2, f" {self.effect.text} ", f"{theme.CARD} {self.effect.style}"
            )
        canvas.rows(x, divider + 1, inside, self.does, on=theme.CARD)


def _listed(narrator: Narrator, rooms: Sequence[str], width: int, by_number: bool) -> list[Row]:
    if by_number:
        return flow([Span(str(number), "bold") for number in sorted(map(narrator.number, rooms))], width)
    return flow([Span(narrator.rooms(sorted(rooms, key=narrator.number)))], width)

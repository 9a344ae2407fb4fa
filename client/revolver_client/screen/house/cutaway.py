"""The mansion as a cutaway, in its grounds at night."""

from itertools import pairwise
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_client.screen.house import scenery
from revolver_client.screen.house.marks import Highlights, footprint
from revolver_client.screen.house.plan import Plan
from revolver_client.screen.house.rooms import paint_effects, paint_room
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Span, flow
from revolver_shared.wire.house import COLUMNS, Door, House

LEFT_MARGIN, RIGHT_MARGIN = 6, 1  # the floors are named in the left one
FEWEST_CELLS, MOST_CELLS = 4, 9  # to a column
FEWEST_LINES, MOST_LINES = 2, 6  # inside a room


class Cutaway(NamedTuple):
    """A house at one size."""

    plan: Plan
    roof: int  # rows over the top wall, which is the roof's lowest
    lawn: int  # columns on each side, beyond the margins

    @classmethod
    def fitted(cls, house: House, width: int, height: int) -> "Cutaway":
        """The largest that fits, or else the smallest."""
        free = width - LEFT_MARGIN - RIGHT_MARGIN - 1
        cells = max(FEWEST_CELLS, min(free // COLUMNS, MOST_CELLS))
        for lines in range(min(cells + 1, MOST_LINES), FEWEST_LINES - 1, -1):
            plan = Plan(house, cells, lines)
            if plan.height + cells // 2 - 1 <= height:
                break
        roof = max(0, min(height - plan.height, cells // 2))
        return cls(plan, roof, max(0, min((free - COLUMNS * cells) // 2, 4)))

    @property
    def width(self) -> int:
        return LEFT_MARGIN + self.plan.width + RIGHT_MARGIN + 2 * self.lawn

    @property
    def height(self) -> int:
        return self.roof + self.plan.height

    def paint(self, canvas: Canvas, x: int, y: int, narrator: Narrator, highlights: Highlights) -> None:
        plan = self.plan
        left, top = x + self.lawn + LEFT_MARGIN, y + self.roof

        def placed(area: Area) -> Area:
            return area._replace(x=left + area.x, y=top + area.y)

        self._paint_grounds(canvas, Area(x, y, self.width, self.height), narrator)
        for row, line in enumerate(plan.walls()[1:], top + 1):
            canvas.draw(left, row, line, theme.WALL)
        for door in plan.house["doors"]:
            if "at" in door:
                opening = _paint_door(canvas, placed(plan.inside(door["at"])), door)
                _paint_walkers(canvas, opening, door, narrator, highlights)
        areas = {room: placed(plan.inside(box)) for room, box in plan.house["rooms"].items()}
        for room, area in areas.items():
            paint_room(canvas, area, narrator, room, highlights)
        paint_effects(canvas, areas, narrator, highlights)

    def _paint_grounds(self, canvas: Canvas, area: Area, narrator: Narrator) -> None:
        plan, top = self.plan, area.y + self.roof
        floors = {storey["floor"]: top + plan.y(storey["top"]) for storey in plan.house["floors"]}
        ground = floors.get("cellar", area.bottom - 1)
        scenery.paint_sky(canvas, area)
        scenery.paint_ground(canvas, Area(area.x, ground, area.width, area.bottom - ground))
        left = area.x + self.lawn + LEFT_MARGIN
        scenery.paint_roof(canvas, Area(left - 1, area.y, plan.width + 2, self.roof + 1))
        for floor, ceiling in floors.items():
            style = theme.EARTH if floor == "cellar" else theme.SKY
            words = flow([Span(narrator.say(f"floor.{floor}"))], LEFT_MARGIN)
            for y, (word,) in enumerate(words, ceiling + 1):
                canvas.fill(Area(area.x, y, left - area.x, 1), " ", style)
                canvas.centred(area.x, y, left - area.x, word.text, style)


def _paint_door(canvas: Canvas, wall: Area, door: Door) -> Area:
    """Returns the opening."""
    if door["kind"] == "stairwell":
        opening = Area(wall.x, wall.y - 1, wall.width, wall.height + 2)
    elif wall.width == 1:
        height = (wall.height + 1) // 2
        opening = Area(wall.x, wall.bottom - height, 1, height)
    else:
        width = min(wall.width, 5)
        opening = Area(wall.x + (wall.width - width) // 2, wall.y, width, 1)
    canvas.fill(opening, " ", theme.DARK)
    if door["kind"] != "door":
        steps = opening._replace(x=opening.x + 1, width=opening.width - 2)
        canvas.fill(steps, "≡", theme.STAIRS)
    return opening


def _paint_walkers(
    canvas: Canvas, opening: Area, door: Door, narrator: Narrator, highlights: Highlights
) -> None:
    """Whoever has just come through the door."""
    seats = [
        seat for seat, path in highlights.paths.items() if set(door["rooms"]) in map(set, pairwise(path))
    ]
    for at, seat in enumerate(seats):
        x, y = opening.x + opening.width // 2, opening.y + opening.height // 2
        mark, style = footprint(narrator, seat)
        canvas.draw(
            x + at * (opening.width > 1), y - at * (opening.width == 1), mark, f"{theme.DARK} {style}"
        )

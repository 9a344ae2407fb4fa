"""Where a house's rooms and walls fall on the cells of a window."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate

from revolver_client.screen.widgets.canvas import Area
from revolver_shared.wire.house import Box, House

WIDE_ROOM = 8  # columns; its name and its marks fit on one line

# By whether the wall across and the wall down are thick: top, middle and bottom, each from left to right.
_JOINTS = {
    (False, False): ("┌┬┐", "├┼┤", "└┴┘"),
    (True, False): ("╒╤╕", "╞╪╡", "╘╧╛"),
    (False, True): ("╓╥╖", "╟╫╢", "╙╨╜"),
    (True, True): ("╔╦╗", "╠╬╣", "╚╩╝"),
}


class Plan:
    """A house with `cells` to a column and `lines` inside a row. Its top left corner is at 0, 0."""

    def __init__(self, house: House, cells: int, lines: int) -> None:
        self.house, self._cells = house, cells
        heights = (lines - self._is_shallow(row) + 1 for row in range(self.house["rows"]))
        self._ys = [0, *accumulate(heights)]
        self.width, self.height = self.house["columns"] * cells + 1, self._ys[-1] + 1

    def y(self, row: int) -> int:
        """The line of the wall over that row."""
        return self._ys[row]

    def inside(self, box: Box) -> Area:
        """Between a box's walls. For a stretch of wall, it is the wall between its two ends."""
        left, right = box["left"] * self._cells, box["right"] * self._cells
        top, bottom = self._ys[box["top"]], self._ys[box["bottom"]]
        return Area(
            left + (left < right), top + (top < bottom), max(1, right - left - 1), max(1, bottom - top - 1)
        )

    def walls(self) -> list[str]:
        """Every wall, with no door in it yet. The outer walls and those between floors are thick."""
        stairwells = [door["at"] for door in self.house["doors"] if door["kind"] == "stairwell"]
        spaces = tuple(map(self.inside, [*self.house["rooms"].values(), *stairwells]))
        floors = {self.height - 1, *(self.y(storey["top"]) for storey in self.house["floors"])}
        return _walls(spaces, frozenset(floors), self.width, self.height)

    def _is_shallow(self, row: int) -> bool:
        boxes = [box for box in self.house["rooms"].values() if box["top"] <= row < box["bottom"]]
        return all(box["right"] - box["left"] >= WIDE_ROOM for box in boxes)


@lru_cache(maxsize=8)
def _walls(spaces: tuple[Area, ...], floors: frozenset[int], width: int, height: int) -> list[str]:
    arms: dict[tuple[int, int], set[str]] = defaultdict(set)
    for area in spaces:
        for y in (area.y - 1, area.bottom):
            for x in range(area.x, area.right + 1):
                arms[x - 1, y].add("right")
                arms[x, y].add("left")
        for x in (area.x - 1, area.right):
            for y in range(area.y, area.bottom + 1):
                arms[x, y - 1].add("down")
                arms[x, y].add("up")
    return [
        "".join(_wall(arms[x, y], y in floors, x in (0, width - 1)) for x in range(width))
        for y in range(height)
    ]


def _wall(arms: set[str], is_thick_across: bool, is_thick_down: bool) -> str:
    if not arms:
        return " "
    if arms == {"left", "right"}:
        return "─═"[is_thick_across]
    if arms == {"up", "down"}:
        return "│║"[is_thick_down]
    row = 1 + ("up" in arms) - ("down" in arms)
    column = 1 + ("left" in arms) - ("right" in arms)
    return _JOINTS[is_thick_across, is_thick_down][row][column]

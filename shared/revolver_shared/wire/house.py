"""Any mansion as a cutaway of a house, worked out once for every client to draw.

The house is a grid of 12 columns and at most 5 rows, with the upper floor at the top. Rooms and stairwells
tile it exactly, and walls lie on its lines. A room is at least 3 columns wide, so a terminal can draw any
house at 4 cells a column and 3 a row.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil
from typing import Literal, NotRequired, get_args

from typing_extensions import TypedDict

from revolver_shared.wire.mansion import Floor, Mansion

COLUMNS = 12
MOST_ROWS = 5
MOST_ROOMS_IN_A_ROW = 3

_Pair = tuple[str, str]
_Rows = Sequence[Sequence[str]]  # rooms from left to right; one that is in two rows is twice as tall

_STANDARD_FLOORS: Mapping[Floor, _Rows] = {
    "upper": (("bedroom", "hall", "library"), ("balcony",)),
    "ground": (("kitchen", "foyer"), ("dining_room", "foyer")),
    "cellar": (("basement",),),
}
_STANDARD_STAIRWELLS = ({"bedroom", "kitchen"}, {"library", "basement"})


class Box(TypedDict):
    """A rectangle between grid lines. A stretch of wall is one with no width, or no height."""

    left: int
    top: int
    right: int
    bottom: int


class Door(TypedDict):
    """How two rooms are joined.

    A `door` is an opening in the middle of the wall `at`, and so are `stairs`, which lead to another floor.
    A `stairwell` fills `at`, and is open at its top and its bottom. A `passage` has no place: mark it in each
    of its rooms by the other's number.
    """

    kind: Literal["door", "stairs", "stairwell", "passage"]
    rooms: tuple[str, str]
    at: NotRequired[Box]


class Storey(TypedDict):
    """The rows that a floor takes."""

    floor: Floor
    top: int
    bottom: int


class House(TypedDict):
    """Where each room and door is drawn. It never mirrors, in any language."""

    columns: int
    rows: int
    floors: Sequence[Storey]
    rooms: Mapping[str, Box]
    doors: Sequence[Door]


@lru_cache(maxsize=64)
def house_of(mansion: Mansion) -> House:
    """The standard rooms keep their places whatever their doors. Others are arranged to suit theirs."""
    doors = [(one, other) for one, other in combinations(mansion.ids, 2) if other in mansion.by_id[one].move]
    if _has_standard_rooms(mansion):
        doors.sort(key=lambda door: set(door) not in _STANDARD_STAIRWELLS)
        return _built(_STANDARD_FLOORS, doors)
    floors = _in_file_order(mansion)
    while True:
        best = min([floors, *_swaps(floors)], key=lambda tried: _awkwardness(_built(tried, doors)))
        if best is floors:
            return _built(floors, doors)
        floors = best


def _has_standard_rooms(mansion: Mansion) -> bool:
    standard = {room: floor for floor, rows in _STANDARD_FLOORS.items() for row in rows for room in row}
    return standard == {room.id: room.floor for room in mansion.rooms}


def _in_file_order(mansion: Mansion) -> Mapping[Floor, _Rows]:
    """Each floor's rooms, dealt into rows. A crowded floor gets a spare row, if there is one."""
    rooms = {floor: [room.id for room in mansion.rooms if room.floor == floor] for floor in get_args(Floor)}
    counts = {floor: ceil(len(ids) / MOST_ROOMS_IN_A_ROW) for floor, ids in rooms.items() if ids}
    for floor, count in counts.items():
        if len(rooms[floor]) > 2 * count and sum(counts.values()) < MOST_ROWS:
            counts[floor] += 1
    return {floor: [rooms[floor][row::count] for row in range(count)] for floor, count in counts.items()}


def _swaps(floors: Mapping[Floor, _Rows]) -> Iterator[Mapping[Floor, _Rows]]:
    """Each arrangement in which two rooms of one floor have changed places."""
    for floor, rows in floors.items():
        for one, other in combinations([room for row in rows for room in row], 2):
            swap = {one: other, other: one}
            yield {**floors, floor: [[swap.get(room, room) for room in row] for row in rows]}


def _awkwardness(house: House) -> tuple[int, int]:
    kinds = [door["kind"] for door in house["doors"]]
    return kinds.count("passage"), kinds.count("stairwell")


def _built(floors: Mapping[Floor, _Rows], doors: Sequence[_Pair]) -> House:
    storeys: list[Storey] = []
    rows: list[Sequence[str]] = []
    for floor, its_rows in floors.items():
        storeys.append({"floor": floor, "top": len(rows), "bottom": len(rows) + len(its_rows)})
        rows += its_rows
    rooms = _boxes(rows)
    stairwells = {door: _cut_stairwell(rooms, door) for door in doors if not _wall_between(rooms, door)}
    between_floors = {storey["top"] for storey in storeys}

    def drawn(door: _Pair) -> Door:
        if wall := _wall_between(rooms, door):
            is_stairs = wall["top"] == wall["bottom"] and wall["top"] in between_floors
            return {"kind": "stairs" if is_stairs else "door", "rooms": door, "at": wall}
        if stairwell := stairwells[door]:
            return {"kind": "stairwell", "rooms": door, "at": stairwell}
        return {"kind": "passage", "rooms": door}

    return House(columns=COLUMNS, rows=len(rows), floors=storeys, rooms=rooms, doors=[*map(drawn, doors)])


def _boxes(rows: _Rows) -> dict[str, Box]:
    boxes: dict[str, Box] = {}
    for top, row in enumerate(rows):
        width = COLUMNS // len(row)
        for place, room in enumerate(row):
            boxes.setdefault(room, Box(left=place * width, top=top, right=(place + 1) * width, bottom=top))
            boxes[room]["bottom"] += 1
    return boxes


def _wall_between(rooms: Mapping[str, Box], door: _Pair) -> Box | None:
    one, other = rooms[door[0]], rooms[door[1]]
    left, right = max(one["left"], other["left"]), min(one["right"], other["right"])
    top, bottom = max(one["top"], other["top"]), min(one["bottom"], other["bottom"])
    if (left == right and top < bottom) or (top == bottom and left < right):
        return Box(left=left, top=top, right=right, bottom=bottom)
    return None


def _cut_stairwell(rooms: Mapping[str, Box], door: _Pair) -> Box | None:
    """Join two rooms along an outer wall, if it is free, by narrowing the rooms between them."""
    above, below = sorted((rooms[room] for room in door), key=lambda box: box["top"])
    top, bottom = above["bottom"], below["top"]
    for column in (0, COLUMNS - 1):
        along = [box for box in rooms.values() if box["left"] <= column < box["right"]]
        between = [box for box in along if top <= box["top"] and box["bottom"] <= bottom]
        is_free = sum(box["bottom"] - box["top"] for box in between) == bottom - top
        if above in along and below in along and is_free:
            for box in between:
                box["left"] += column == 0
                box["right"] -= column != 0
            return Box(left=column, top=top, right=column + 1, bottom=bottom)
    return None

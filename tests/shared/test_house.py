"""Every mansion gets a cutaway that can be drawn, with all of its doors."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.house import house_of
from tests.support.bots import odd_mansion


def cells(box):
    return set(product(range(box["left"], box["right"]), range(box["top"], box["bottom"])))


def touches(room, wall):
    across = room["left"] <= wall["left"] and wall["right"] <= room["right"]
    return across and room["top"] <= wall["top"] and wall["bottom"] <= room["bottom"]


def check(mansion):
    house = house_of(mansion)
    rooms = house["rooms"]
    stairwells = [door["at"] for door in house["doors"] if door["kind"] == "stairwell"]
    covered = Counter(cell for box in [*rooms.values(), *stairwells] for cell in cells(box))
    assert covered == Counter(product(range(12), range(house["rows"])))
    assert house["rows"] <= 5
    floors = {storey["floor"]: storey for storey in house["floors"]}
    assert list(floors) == [floor for floor in ("upper", "ground", "cellar") if floor in floors]
    for room in mansion.rooms:
        box, storey = rooms[room.id], floors[room.floor]
        assert box["right"] - box["left"] >= 3
        assert storey["top"] <= box["top"] < box["bottom"] <= storey["bottom"]
    doors = {frozenset((room.id, other)) for room in mansion.rooms for other in room.move}
    assert Counter(frozenset(door["rooms"]) for door in house["doors"]) == Counter(doors)
    for door in house["doors"]:
        above, below = sorted((rooms[room] for room in door["rooms"]), key=lambda box: box["top"])
        if door["kind"] == "stairwell":
            at = door["at"]
            assert touches(above, at | {"bottom": at["top"]})
            assert touches(below, at | {"top": at["bottom"]})
        elif door["kind"] != "passage":
            assert touches(above, door["at"])
            assert touches(below, door["at"])
            its_floors = {mansion.by_id[room].floor for room in door["rooms"]}
            assert len(its_floors) == (2 if door["kind"] == "stairs" else 1)
    return house


def with_door_toggled(mansion, door):
    def toggled(room):
        return replace(room, move=tuple(set(room.move) ^ (door - {room.id}))) if room.id in door else room

    return replace(mansion, rooms=tuple(map(toggled, mansion.rooms)))


def test_the_standard_house_shows_all_eleven_doors():
    house = check(standard_mansion())
    assert Counter(door["kind"] for door in house["doors"]) == {"door": 6, "stairs": 3, "stairwell": 2}
    assert house["rooms"]["foyer"] == {"left": 6, "top": 2, "right": 11, "bottom": 4}


@pytest.mark.parametrize("door", list(combinations(standard_mansion().ids, 2)), ids="-".join)
def test_one_door_more_or_less_leaves_the_rest_of_the_standard_house_in_place(door):
    before, after = house_of(standard_mansion()), check(with_door_toggled(standard_mansion(), set(door)))
    outer_walls = set(product((0, 11), range(5)))  # where a stairwell may come or go
    for room, box in before["rooms"].items():
        assert cells(box) - outer_walls == cells(after["rooms"][room]) - outer_walls
    assert {way["rooms"] for way in after["doors"] if way["kind"] == "passage"} <= {door}


def test_odd_mansions_are_drawn_with_few_passages():
    kinds = Counter(door["kind"] for seed in range(200) for door in check(odd_mansion(seed))["doors"])
    assert kinds["passage"] < 0.25 * kinds.total()


@pytest.mark.parametrize("floors", ["uuuuuuuuu", "uuuuuuugc", "uuuuggggc", "uuugggccc"])
def test_nine_rooms_with_every_door_fit(floors):
    ids = [f"room{number}" for number in range(9)]
    named = {"u": "upper", "g": "ground", "c": "cellar"}
    rooms = tuple(
        replace(standard_mansion().rooms[1], id=room, floor=named[floor], move=tuple({*ids} - {room}))
        for room, floor in zip(ids, floors, strict=True)
    )
    assert len(check(replace(standard_mansion(), rooms=rooms))["doors"]) == 36

"""The house, for any mansion and at any size."""

from functools import partial

import pytest

from revolver_client.screen.house.cutaway import LEFT_MARGIN, Cutaway
from revolver_client.screen.house.marks import Highlights, short_name
from revolver_client.screen.parts import layout
from revolver_server.store.mansion_file import standard_mansion
from tests.support.bots import odd_mansion
from tests.support.games import played
from tests.support.screens import mansion_of_nine, narrator_of, painted


class Drawn:
    def __init__(self, narrator, size=(56, 16), is_ascii=False):
        self.house = Cutaway.fitted(narrator.board.house, *size)
        canvas = painted(lambda on: self.house.paint(on, 0, 0, narrator, Highlights()), size, "en", is_ascii)
        self.lines = canvas.lines

    def within(self, box):
        x, y, width, height = self.house.plan.inside(box)
        x, y = x + LEFT_MARGIN + self.house.lawn, y + self.house.roof
        return "\n".join(line[x : x + width] for line in self.lines[y : y + height])

    def rooms_with(self, mark):
        return {room for room, box in self.house.plan.house["rooms"].items() if mark in self.within(box)}


@pytest.mark.parametrize(("is_ascii", "could", "must"), [(False, "░░░", "███"), (True, ":::", "###")])
def test_could_be_and_must_be_differ_without_colour(is_ascii, could, must):
    def shaded(script):
        drawn = Drawn(narrator_of(played("hall foyer", script)), is_ascii=is_ascii)
        return drawn.rooms_with(could), drawn.rooms_with(must), drawn.rooms_with("HERE!")

    assert shaded("A listen; B answer balcony") == ({"hall", "foyer"}, set(), set())
    assert shaded("B effect") == (set(), {"foyer"}, {"foyer"})


def test_a_watcher_is_shown_whose_shadow_is_whose_and_no_secret():
    drawn = Drawn(narrator_of(played("bedroom foyer", "B effect, move kitchen"), viewer=None))
    assert drawn.rooms_with("@!") == {"bedroom"}
    assert drawn.rooms_with("&?") == {"balcony", "kitchen", "dining_room", "basement"}
    assert drawn.rooms_with("YOU") == set()


def test_the_floors_are_named_beside_their_rooms():
    lines = Drawn(narrator_of(played("hall foyer"))).lines
    beside = {line[:LEFT_MARGIN].strip(): line for line in lines}
    assert ("Bedroom" in beside["upper"], "Kitchen" in beside["ground"], "Basement" in beside["cellar"]) == (
        (True,) * 3
    )


@pytest.mark.parametrize("size", [(56, 16), (110, 34)])
def test_any_mansion_shows_every_room_and_door(size):
    for mansion in (standard_mansion(), mansion_of_nine(), *map(odd_mansion, range(60))):
        narrator = narrator_of(played(f"{mansion.ids[0]} {mansion.ids[1]}", mansion=mansion))
        drawn = Drawn(narrator, size)
        house = drawn.house.plan.house
        assert drawn.house.width <= size[0] and drawn.house.height <= size[1]
        assert drawn.rooms_with("YOU") == {mansion.ids[0]}
        for room, box in house["rooms"].items():
            assert drawn.within(box).lstrip().startswith(f"{narrator.number(room)} {narrator.room(room)[:5]}")
        for door in house["doors"]:
            if door["kind"] == "passage":
                for here, there in (door["rooms"], door["rooms"][::-1]):
                    ends = drawn.within(house["rooms"][here]).partition("→")[2].split()[0]
                    assert str(narrator.number(there)) in ends or "…" in ends
            else:
                assert (" " if door["kind"] == "door" else "≡") in drawn.within(door["at"])


@pytest.mark.parametrize(("size", "count"), [((56, 16), 0), ((68, 22), 0), ((92, 24), 6)])
def test_effects_are_named_in_every_room_or_in_none(size, count):
    text = "".join(Drawn(narrator_of(played("hall foyer")), size).lines)
    assert (
        sum(name in text for name in ("flood", "trapdoor", "jump", "second wind", "echo", "charge")) == count
    )


def test_the_house_grows_with_the_window():
    scene = layout.Scene(narrator_of(played("hall foyer")), lambda _: [], [])
    corners = []
    for size in [(80, 24), (100, 30), (130, 40), (170, 55)]:
        lines = painted(partial(layout.paint, scene=scene), size).lines
        corners += [(line.index("╝"), y) for y, line in enumerate(lines) if "╝" in line]
    for lengths in zip(*corners, strict=True):
        assert list(lengths) == sorted(set(lengths)) and len(lengths) == 4


def test_a_shortened_name_still_tells_two_players_apart():
    assert (short_name("Bartholomew the Bold II", 12), short_name("Bo II", 12)) == ("Bartholo… II", "Bo II")

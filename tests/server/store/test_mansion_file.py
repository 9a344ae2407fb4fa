import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revolver_server.game.match import Match
from revolver_server.store.mansion_file import BadMansion, load_mansion, parse_mansion, standard_mansion
from revolver_shared.wire.encoding import encode
from tests.support.games import STANDARD_TEXT, edited_mansion, played, random_steps

ANNEX = '\n[[rooms]]\nid = "{0}"\nname.en = "{0}"\nfloor = "upper"\nmove = ["{1}"]\nshoot = []\n'


def test_the_standard_cards():
    def numbers(rooms):
        return "".join(sorted(str(standard_mansion().ids.index(room) + 1) for room in rooms))

    assert [
        (r.id, r.floor, numbers(r.move), numbers(r.shoot), r.effect) for r in standard_mansion().rooms
    ] == [
        ("bedroom", "upper", "25", "124", "flood"),
        ("hall", "upper", "134", "1234", None),
        ("library", "upper", "28", "234", "trapdoor"),
        ("balcony", "upper", "27", "24567", "jump"),
        ("kitchen", "ground", "167", "567", "second_wind"),
        ("dining_room", "ground", "578", "567", None),
        ("foyer", "ground", "4568", "567", "echo"),
        ("basement", "cellar", "367", "678", "charge"),
    ]


def test_an_owner_can_correct_a_door_a_firing_line_and_a_cost():
    mansion = edited_mansion(
        *('move = ["hall", "kitchen"]', 'move = ["hall", "kitchen", "library"]'),
        *('move = ["hall", "basement"]', 'move = ["hall", "basement", "bedroom"]'),
        *('shoot = ["bedroom", "hall", "balcony"]', 'shoot = ["foyer"]'),
        *("flood = { cost = 1", "flood = { cost = 2"),
    )
    assert played("bedroom foyer", "A move library", mansion).game.room_of(0) == "library"
    assert played("bedroom foyer", "A shoot foyer", mansion).events[-1].hit
    assert played("bedroom foyer", "A effect", mansion).game.energy == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["hall", "kitchen"]', '["hall", "attic"]', "room bedroom, move: unknown room attic"),
        ('["hall", "kitchen"]', "[]", "room bedroom, move: the room has no way out"),
        ('["hall", "basement"]', '["basement"]', "room library, move: .* a flood leaves no retreat"),
        ('["hall", "kitchen"]', '["hall"]', "room kitchen, move: doors go both ways, but bedroom does not"),
        ('["hall", "kitchen"]', '["hall", "hall"]', "room bedroom, move: hall is listed twice"),
        ('["hall", "kitchen"]', '["bedroom"]', "room bedroom, move: a door cannot lead to its own room"),
        ('["hall", "kitchen"]', '"hall"', "room bedroom, move: should be a list"),
        ('effect = "flood"', 'efect = "flood"', "room bedroom, efect: no such field"),
        ('effect = "flood"', 'effect = "fire"', "room bedroom, effect: .*'flood'"),
        ('id = "hall"', 'id = "bedroom"', "room bedroom, id: two rooms have this id"),
        ('en = "Hall"', 'en = "\\u001b[2J"', "room hall, name: .* control characters"),
        ('room = "kitchen" }', 'room = "attic" }', "effects, jump, room: unknown room attic"),
        (', into = "basement"', "", "effects, trapdoor, into: this field is missing"),
        ("charge = { cost = 1 }", "", "room basement, effect: charge is not under"),
        ("charge = { cost = 1 }", "charge = { cost = -1 }", "effects, charge, cost: .* 0"),
        ("charge = { cost = 1 }", "charge = { cost = true }", "effects, charge, cost: .* integer"),
        ("format = 1", "format = 2", "format: this release reads only"),
        ("format = 1", "format = = 1", "not valid TOML: .* line 3"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(old, new, message):
    with pytest.raises(BadMansion, match=message):
        edited_mansion(old, new)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            STANDARD_TEXT + ANNEX.format("east", "west") + ANNEX.format("west", "east"),
            r"too many rooms \(10\)",
        ),
        (
            "format = 1" + "".join(ANNEX.format(*pair) for pair in ("ab", "ba", "cd", "dc")),
            "room c: no doors lead",
        ),
        ("#" * 70_000, "larger than 64 KiB"),
        ("a = " + "[" * 5_000, "nested too deeply"),
        ("a" + ".a" * 30_000 + " = 1", "nested too deeply"),
        ("[" + "'a' . " * 10_000 + "a]", "nested too deeply"),
        ("a = { " + '"".' * 20_000 + "a = 1 }", "nested too deeply"),
    ],
    ids=["too many", "cut off", "too large", "too deep", "dotted key", "dotted table", "dotted inline"],
)
def test_a_whole_file_can_be_unplayable(content, message):
    with pytest.raises(BadMansion, match=message):
        parse_mansion(content.encode())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadMansion, match=r"mine\.toml: No such file"):
        load_mansion(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    "content",
    [
        STANDARD_TEXT.encode("utf-8-sig"),
        STANDARD_TEXT.encode("utf-16"),
        f"\ufeff{STANDARD_TEXT}".encode("utf-16-be"),
        STANDARD_TEXT.replace("\n", "\r\n\r\n").encode(),
        STANDARD_TEXT.replace('"dining_room"', '" Dining Room"').replace("move =", "Move =").encode(),
        STANDARD_TEXT.replace("= 1", "= ۱").replace("= 0", '=\u00a0"0"').encode(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 big-endian", "CRLF", "case", "digits"],
)
def test_what_editors_save_reads_like_the_clean_form(content):
    assert encode(parse_mansion(content)) == encode(standard_mansion())


def test_the_standard_file_that_powershell_5_saves_keeps_its_persian_names(processes):
    on_windows = (
        "from revolver_noir import main; from revolver_noir.commands import mansion;"
        " mansion.IS_WINDOWS = True; main.main()"
    )
    output = processes.run("mansion", program=(sys.executable, "-c", on_windows))[1]
    saved = output.encode().decode("cp437").encode("utf-16")
    assert encode(parse_mansion(saved)) == encode(standard_mansion())
    assert processes.run("mansion") == (0, STANDARD_TEXT)


SCRAPS = [
    '"hall"',
    '"basement"',
    '"jump"',
    "[]",
    "{}",
    "0",
    "3",
    "1.5",
    "true",
    "[[]]",
    '["foyer"]',
    "2020-01-01",
]
LINES = [line for line in STANDARD_TEXT.splitlines() if line and not line.startswith("#")]


@given(
    st.dictionaries(st.integers(0, len(LINES) - 1), st.sampled_from([None, *SCRAPS]), max_size=3),
    st.binary(max_size=30),
)
def test_any_file_is_refused_cleanly_or_can_be_played(changes, noise):
    lines = [
        line
        if at not in changes
        else f"{line.split('=')[0].strip('[] ')} = {changes[at]}"
        if changes[at]
        else ""
        for at, line in enumerate(LINES)
    ]
    for content in ("\n".join(lines).encode(), noise):
        try:
            match = Match(parse_mansion(content), 0)
        except BadMansion as refused:
            assert str(refused)
        else:
            assert len(list(random_steps(match, 0, most=40))) == 40 or match.game.over

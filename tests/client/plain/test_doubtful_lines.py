"""Nothing is played that the player did not say, in any mansion."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revolver_client.plain.parser import Command, Unclear, interpret
from revolver_server.store.mansion_file import parse_mansion
from revolver_shared.wire.actions import Action
from tests.support.games import played
from tests.support.screens import narrator_of

NUMBERED = ("Lobby", "Room 1", "Room 2", "Game Room")


def mansion_of(*names):
    """Every room opens on every other. Their ids are wing_a, wing_b and so on."""
    ids = [f"wing_{letter}" for letter, _ in zip("abcdefghi", names, strict=False)]
    cards = [
        f'[[rooms]]\nid = "{id_}"\nname = {{ en = "{name}" }}\nfloor = "ground"\n'
        f"move = {[other for other in ids if other != id_]}\nshoot = {ids}\n"
        for id_, name in zip(ids, names, strict=True)
    ]
    return parse_mansion(f"format = 1\n{''.join(cards)}".encode())


def meaning(line, names=(), script="", asked=None):
    match = played("wing_a wing_b", script, mansion_of(*names)) if names else played("foyer hall", script)
    return interpret(line, narrator_of(match, 0).board, match.legal(0), asked)


@pytest.mark.parametrize("line", ["end game", "End the game", "پایان بازی", "بازی را تمام کن", "بازی تمام"])
def test_ending_the_game_is_not_ending_the_turn(line):
    assert meaning(line) == Unclear("unknown", ["end_turn", "resign", "quit"])


@pytest.mark.parametrize(
    "line",
    [
        *("pass the game", "leave the room", "exit room", "خروج از اتاق", "end room", "give up the room"),
        *(
            "حرکت از آشپزخانه",
            "از آشپزخانه شلیک کن",
            "move from kitchen",
            "don't shoot kitchen",
            "do",
            "plan",
        ),
        *("I'm in the kitchen", "I'd", "listen?", "shoot kitchen?", "تله؟", "listen kitchen", "end turn 2"),
        *(
            "no rematch",
            "never again",
            "what did he say",
            "تله در اتاق یک",
            "اتاق یک را منفجر کن",
            "detonate a",
        ),
    ],
)
def test_a_word_that_changes_the_meaning_is_not_dropped(line):
    assert isinstance(meaning(line, script="A set_trap"), Unclear)


@pytest.mark.parametrize(
    "line", ["list", "give", "گو", ":D", ":-D", "D:", ";t", "^L", "^[[D", "[D", "move -5"]
)
def test_another_word_or_a_smiley_is_not_short_for_an_action(line):
    assert isinstance(meaning(line, script="A set_trap"), Unclear)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("L.", Action("listen")),
        ("/l", Action("listen")),
        ("move - 5", Action("move", "kitchen")),
        ("resign the game", Action("resign")),
        ("انصراف از بازی", Action("resign")),
        ("خروج از بازی", Command("quit")),
        ("play again", Command("rematch")),
        ("یک تله بگذار", Action("set_trap")),
        ("listen to the room", Action("listen")),
        ("start the game in the hall", Action("start", "hall")),
        ("شروع از پذیرایی", Action("start", "hall")),
        ("please say I am in the Hall", Command("say", "I am in the Hall")),
        ("say:Go on", Command("say", "Go on")),
        ("من در راهم بگو", Command("say", "من در راهم")),
    ],
)
def test_a_word_that_changes_nothing_is_passed_over(line, expected):
    assert meaning(line) == expected


@pytest.mark.parametrize(
    ("names", "line", "expected"),
    [
        (NUMBERED, "shoot Room 2", Action("shoot", "wing_c")),
        (NUMBERED, "به room ۲ شلیک کن", Action("shoot", "wing_c")),
        (NUMBERED, "shoot Room 1 2", Action("shoot", "wing_b")),  # as it is offered, with its number
        (NUMBERED, "shoot 2", Action("shoot", "wing_b")),
        (NUMBERED, "shoot room 4", Action("shoot", "wing_d")),
        (NUMBERED, "move Game Room", Action("move", "wing_d")),
        (NUMBERED, "move game", Action("move", "wing_d")),
        (NUMBERED, "shoot room number 2", Unclear("which_room", ["wing_b", "wing_c"], "shoot")),
        (("Lobby", "Room 10", "Attic"), "shoot room 1", Unclear("which_room", ["wing_a", "wing_b"], "shoot")),
        (("Lobby", "Den", "DEN"), "shoot den", Unclear("which_room", ["wing_b", "wing_c"], "shoot")),
        (("Lobby", "Wing C", "Den"), "move wing c", Unclear("which_room", ["wing_b", "wing_c"], "move")),
        (("Lobby", "Trap Room"), "Trap Room", Unclear("which_verb", ["move", "shoot"])),
        (("Lobby", "Run", "Fire"), "run fire", Action("move", "wing_c")),
        (("Lobby", "Level -1"), "move level -1", Action("move", "wing_b")),
        (("Lobby", "Trap Room"), "trap", Action("set_trap")),
        (("Lobby", "A", "Turn", "Trap"), "set a trap", Action("set_trap")),
        (("Lobby", "A", "Turn", "Trap"), "end my turn", Action("end_turn")),
    ],
)
def test_a_whole_name_wins_and_a_clash_is_asked_about(names, line, expected):
    assert meaning(line, names) == expected


AWKWARD = [
    *(
        "Room 1",
        "Room 2",
        "Room 12",
        "3",
        "1",
        "Game Room",
        "Game",
        "The Room",
        "A",
        "I",
        "Here",
        "Exit",
        "Pass",
    ),
    *(
        "Fire Escape",
        "Trap Room",
        "Trap",
        "Map Room",
        "Chat Room",
        "End",
        "Up",
        "King's Room",
        "اتاق بازی",
        "تله",
    ),
]


@given(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=9, unique=True))
def test_every_room_can_be_named_whatever_it_is_called(names):
    match = played("wing_a wing_b", "", mansion_of(*names))
    board, legal = narrator_of(match, 0).board, match.legal(0)
    for name, room in zip(names, match.mansion.ids, strict=True):
        for line in (f"shoot {name}", f"fire into {name} now", f"به {name} شلیک کن", f"s {room}"):
            assert interpret(line, board, legal) == Action("shoot", room), line
        assert interpret(name, board, legal, "answer") == Action("answer", room)

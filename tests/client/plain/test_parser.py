import pytest
from hypothesis import given
from hypothesis import strategies as st

from revolver_client.language.vocabulary import meaningful, vocabulary
from revolver_client.language.words import Words
from revolver_client.plain.parser import Command, Unclear, interpret
from revolver_shared.sentences import LANGUAGES
from revolver_shared.wire.actions import Action
from tests.support.games import played
from tests.support.screens import narrator_of


def meaning(line, room="foyer", script="", asked=None):
    match = played(f"{room} hall", script)
    return interpret(line, narrator_of(match, 0).board, match.legal(0), asked)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "move dining_room",
            "Move to the Dining room",
            "move dining",
            "m 6",
            "m6",
            "  MOVE\tDINING-ROOM. ",
            "mov din",
        ),
        *("\ufeffgo to room 6, please", "move ６", "move 06", "move Dining Room 6", "move 6 dining room"),
        *(
            "حرکت ناهار خوری",
            "حركت ناهار\u200cخوري",
            "به ناهارخوری برو",
            "حرکت به اتاق ۶",
            "move ٦",
            "حرکت dining",
        ),
    ],
)
def test_every_spelling_of_one_move(line):
    assert meaning(line) == Action("move", "dining_room")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("set_trap", Action("set_trap")),
        ("set a trap here", Action("set_trap")),
        ("تله گذاشتن", Action("set_trap")),
        ("End my turn", Action("end_turn")),
        ("گوش بده", Action("listen")),
        ("s 5", Action("shoot", "kitchen")),
        ("shoot here", Action("shoot", "foyer")),
        ("به اشپزخانه شليك كن", Action("shoot", "kitchen")),
        ("شلیک اتاق خواب", Action("shoot", "bedroom")),
        ("use the echo", Action("effect")),
        ("detonate the trap in the hall", Action("detonate", "hall")),
        ("تله را منفجر کن", Action("detonate")),
        ("say  Move to the [b]Hall!", Command("say", "Move to the [b]Hall!")),
        ("تله‌ی پذیرایی را منفجر کن", Action("detonate", "hall")),
        ("به آشپزخانه تیر بزن", Action("shoot", "kitchen")),
        ("س ۵", Action("shoot", "kitchen")),
        ("# end turn", None),
        ("leave the game", Command("quit")),
        ("leave bedroom", Unclear("unknown", ["quit"])),
        ("؟", Command("help")),
        ("stat", Command("status")),
        (" \t\r", None),
    ],
)
def test_what_a_line_means(line, expected):
    assert meaning(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("move b", Unclear("which_room", ["bedroom", "balcony"], "move")),
        ("move", Unclear("which_room", ["bedroom", "library", "balcony"], "move")),
        ("shoot kichen", Unclear("unknown_room", ["kitchen"], "shoot")),
        ("lisen", Unclear("unknown", ["listen"])),
        ("jump", Unclear("not_here", ["balcony"])),
        ("move 9", Unclear("unknown_room", ["bedroom", "library", "balcony"], "move")),
        ("m" * 2000, Unclear("too_long")),
    ],
)
def test_doubt_gets_choices_and_no_action(line, expected):
    assert meaning(line, "hall") == expected


def test_a_letter_that_could_end_the_turn_or_give_you_away_is_not_guessed():
    assert {"effect", "end_turn"} <= set(meaning("e").choices)


def test_what_is_owed_needs_only_its_room():
    for line in ("4", "Balcony", "retreat bal", "move balcony", "عقب نشینی بالکن"):
        assert meaning(line, script="A shoot foyer", asked="retreat") == Action("retreat", "balcony")


def test_an_effect_may_name_the_room_that_it_touches():
    lines = {"flood the basement": "bedroom", "بپر به آشپزخانه": "balcony", "trapdoor kitchen": "library"}
    assert {meaning(line, room) for line, room in lines.items()} == {Action("effect")}


def test_the_charge_takes_a_room():
    for line in ("effect hall", "charge the hall", "effect charge 2", "بمب پذیرایی"):
        assert meaning(line, "basement") == Action("effect", "hall")


def test_no_spelling_belongs_to_two_verbs_and_each_offered_verb_is_understood():
    owners = {}
    for lang in LANGUAGES:
        for verb, phrases in vocabulary(lang)["verbs"].items():
            assert Words(lang)(f"lines.typed.{verb}") in phrases
            for phrase in phrases:
                assert owners.setdefault("".join(meaningful(phrase)), verb) == verb, phrase


WORDS = st.sampled_from(
    ["move", "s", "effect", "trap", "detonate", "the", "b", "6", "۶", "²", "اتاق", "say", "here", "\u200c"]
)


@given(st.lists(WORDS | st.text(max_size=6), max_size=6).map(" ".join), st.sampled_from([None, "move"]))
def test_any_line_is_understood_or_refused(line, asked):
    understood = meaning(line, asked=asked)
    assert understood is None or isinstance(understood, Action | Command | Unclear)
    if isinstance(understood, Action):
        assert understood.room in (None, *played("hall hall").mansion.ids)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        *((line, Command("call_off")) for line in ("Call off", "call the game off", "withdraw the table")),
        *((line, Command("call_off")) for line in ("لغو بازی", "بازی را لغو کن", "بستن میز")),
        *((line, Command("link")) for line in ("private link", "لینک خصوصی")),
        *((line, Command("qr")) for line in ("QR", "بارکد")),
        ("li", Action("listen")),
        ("ca", Command("cards")),
        ("q", Command("quit")),
    ],
)
def test_calling_off_and_the_link_are_understood_and_take_no_short_form_from_other_words(line, meaning):
    match = played("hall foyer")
    assert interpret(line, narrator_of(match).board, match.legal(0)) == meaning

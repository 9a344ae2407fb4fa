import pytest

from revolver_client.language.bidi import LRM, arrange
from revolver_client.language.words import Words


@pytest.mark.parametrize(
    ("mode", "shown"),
    [
        ("visual", ".ﻪﻠﺗ 2 ﻭ Bo ﺎﺑ ﻡﺎﻠﺳ"),
        ("words", ".تله 2 و Bo با سلام"),
        ("logical", f".{LRM}تله{LRM} 2 {LRM}و{LRM} Bo {LRM}سلام با{LRM}"),
    ],
)
def test_each_kind_of_terminal_gets_its_own_arrangement(mode, shown):
    assert arrange("سلام با Bo و 2 تله.", mode, True) == shown


def test_the_non_joiner_survives_where_the_terminal_joins_letters():
    assert [arrange("می\u200cشود", mode, True).strip(LRM) for mode in ("logical", "words")] == [
        "می\u200cشود"
    ] * 2


def test_a_latin_name_stays_whole_inside_persian():
    assert "[red]x[/]" in arrange(Words("fa")("presence.back", name="[red]x[/]"), "visual", True)


def test_outside_text_cannot_steer_the_terminal():
    assert arrange("a\x1b[2J\x9b\u202e\x00b\nc", "logical", False) == "a[2Jb c"
    assert not {"\x1b", "\u202e"} & set(arrange("ب\x1b\u202e", "visual", True))


@pytest.mark.parametrize("mode", ["logical", "visual", "words"])
def test_no_vowel_mark_is_lost_and_no_emoji_is_taken_apart(mode):
    shown = arrange("سَلامٌ 👨‍👩‍👧 حتماً 👍🏽 ❤️", mode, rtl=True)
    assert all(part in shown for part in (*"\u064e\u064c\u064b", "👨‍👩‍👧", "👍🏽", "❤️"))


@pytest.mark.parametrize(("mode", "last_letter"), [("logical", "ا"), ("words", "ا"), ("visual", "\ufe8e")])
def test_a_vowel_mark_stays_on_its_own_letter(mode, last_letter):
    assert f"{last_letter}\u064b" in arrange("حتماً", mode, rtl=True)

"""From what a terminal sends to the keys that were pressed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from revolver_client.terminal.escapes import Splitter
from revolver_client.terminal.field import Field
from revolver_client.terminal.keys import NOT_ESCAPE, Key, as_sent, keys_in

PAUSE = None
PRESSES = {
    "m": "m", "4": "4", " ": " ", "[": "[", "O": "o", "ف": "t", "\r": "enter", "\x03": "c-c",
    "\x1bOt": "4", "\x1bOM": "enter", "\x1bOA": "up", "\x1b[D": "left", "\x1b[1;5C": "c-right",
    "\x1b[[A": "f1", "\x1b[5~": "pageup", "\x1b[27u": "escape", "\x1b[99;5u": "c-c", "\x9bD": "left",
    "\x1b[200~m4 \x1b[31mt\x1b[201~": "paste",
}  # fmt: skip
NO_KEYS = [
    *("\x1b[<0;14;4M", "\x1b[<0;14;4m", "\x1b[M t4", "\x1b[32;14;4M", "\x1b[I", "\x1b[O"),  # mouse, focus
    *("\x1b[?64;1;4c", "\x1b[12;4R", "\x1b[8;24;80t", "\x1b[?2004;1$y", "\x1b[0n"),  # replies
    *(
        "\x1b]11;rgb:1e1e/4d4d/0000\a",
        "\x1b]l the title\x1b\\",
        "\x1bP>|XTerm(344)\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
    ),
    *(
        "\x1b[116;3u",
        "\x1b[116;1:3u",
        "\x1b[27;3;116~",
        "\x1b[2$",
        "\x1b[1;3D",
        "\x1bO2t",
        "\x1bO ",
        "\x1b[E",
    ),
]


def names(*reads):
    """As the keyboard does it. An Esc that is taken back is left out."""
    presses, splitter, keys = [], Splitter(), []
    parser = Vt100Parser(presses.append)
    for read in (*reads, PAUSE):
        parser.feed_and_flush(read or "")
        for key in keys_in(splitter.pause() if read is PAUSE else splitter.feed(as_sent(presses))):
            if key == NOT_ESCAPE:
                assert keys.pop() == "escape"
            else:
                keys.append(key.name)
        presses.clear()
    return keys


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PRESSES, *NO_KEYS]), max_size=6), st.randoms())
def test_the_keys_are_the_same_however_the_input_is_split_or_delayed(sent, chance):
    reads = [""]
    for char in "".join(sent):
        reads[-1] += char
        reads += chance.choice([[], [], [""], [PAUSE, ""]])
    assert names(*reads) == [PRESSES[each] for each in sent if each in PRESSES]


@pytest.mark.parametrize("key", ["t", "4", " ", "\r", "\x7f", "ف", "\x1b[A", "P", "]", "X", "N", "_", "^"])
def test_alt_and_a_key_is_no_key_and_swallows_no_other(key):
    assert names("\x1b", key, PAUSE, "m") == ["m"]


def test_esc_is_a_key_and_so_is_the_next():
    assert names("\x1b", PAUSE, "X", "\x1b\x1b", PAUSE, "t") == ["escape", "x", "escape", "escape", "t"]


@pytest.mark.parametrize("begun", ["\x1b", "\x1b[", "\x1b[1;", "\x1bO", "\x1b]4;", "\x1b[M"])
def test_ctrl_c_gets_out_of_a_sequence_that_never_ends(begun):
    assert names(begun, "\x03m") == ["c-c", "m"]


def test_a_sequence_or_a_paste_of_any_length_is_taken_whole():
    assert names("\x1b]52;c;", "t" * 1000, "\a\x1b[200~", "t" * 70_000, "\x1b[201~m") == ["paste", "m"]


def test_an_older_windows_console_names_its_keys():
    presses = [KeyPress(Keys.Left, ""), KeyPress(Keys.WindowsMouseEvent, "LEFT;MOUSE_UP;4;4"), KeyPress("m")]
    assert [key.name for key in keys_in(Splitter().feed(as_sent(presses)))] == ["left", "m"]


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("helo\x1b[Dl", "hell|o"),
        ("one two\x1b[H\x1b[3~O\x1b[F!", "One two!_"),
        ("one two three\x1b[1;5D\x17", "one |three"),
        ("one two\x01\x1b[1;5C\x0b", "one_"),
        ("one two\x02\x02\x15", "|wo"),
        ("\x7f\x17\x1b[Dسلم\x1b[Dا", "سلا|م"),
        ("a\x1b[200~b\nc\x1b[31m\x1b[201~", "ab c_"),
        ("0123456789" * 3, "23456789_"),
    ],
)
def test_a_field_has_a_cursor_and_a_limit(sent, shown):
    field = Field(20)
    for key in keys_in(Splitter().feed(sent)):
        field.press(key)
    assert (field.shown(16), len(field.text) <= 20) == (shown, True)


def test_the_cursor_stays_in_sight_in_a_long_line():
    field = Field(300)
    field.press(Key("paste", "漢" * 40 + "end"))
    assert field.shown(10) == "漢end_"
    field.press(Key("home"))
    assert field.shown(10) == "|漢漢漢漢漢"


@pytest.mark.parametrize("typed", ["msd", "MSD", "پسی", "ьыв", "ЬЫВ", "μσδ", "צדג"])
def test_a_hotkey_is_its_letter_or_else_its_place_on_a_layout_with_no_latin_letters(typed):
    """AZERTY, Dvorak and Colemak send the letter that is on the key."""
    assert names(typed) == ["m", "s", "d"]


def test_long_after_esc_a_capital_is_a_key_and_does_not_take_the_esc_back():
    splitter = Splitter()
    pieces = [*splitter.feed("\x1b"), *splitter.pause()]
    splitter.forget_escape()
    assert [key.name for key in keys_in([*pieces, *splitter.feed("P8")])] == ["escape", "p", "8"]

import re
import string
from pathlib import Path
from typing import get_args

import pytest

from revolver_client.bidi import LRM, arrange
from revolver_client.board import Board
from revolver_client.narration import Narrator
from revolver_client.tutorial import LESSONS
from revolver_client.words import LANGUAGES, Words, locale
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.errors import REASONS, ErrorCode
from revolver_shared.messages import Why
from revolver_shared.record import Moment
from tests.support.games import random_steps

ROOT = Path(__file__).parents[2]
SOURCE = "".join(
    file.read_text("utf-8") for part in ("client", "server") for file in (ROOT / part).rglob("*.py")
)


def flattened(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def facts(message):
    return (
        {name for _, name, _, _ in string.Formatter().parse(message) if name}
        if isinstance(message, str)
        else None
    )


def test_both_locales_have_the_same_messages_with_the_same_facts():
    english, persian = ({key: facts(value) for key, value in flattened(locale(lang))} for lang in LANGUAGES)
    assert english == persian


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_message_that_the_code_can_ask_for_is_there(lang):
    wanted = {
        *re.findall(r'(?:\bsay|\.refuse|persian)\(\s*"([\w.]+)"', SOURCE),
        *(f"failure.{cause}" for cause in re.findall(r'\bFailure\(\s*"(\w+)"', SOURCE)),
        *(f"reason.{reason}" for reason in REASONS),
        *(f"error.{code}" for code in get_args(ErrorCode)),
        *(f"hint.{why}" for why in get_args(Why)),
        *(f"review.{kind}" for kind in get_args(Moment.__annotations__["kind"])),
        *(f"lesson.{lesson.topic}" for lesson in LESSONS),
    }
    assert len(wanted) > 150
    assert sorted(key for key in wanted if not Words(lang).has(key)) == []


def test_persian_is_persian_with_ascii_digits_and_no_brackets():
    messages = {key: value for key, value in flattened(locale("fa")) if isinstance(value, str)}
    assert [key for key, text in messages.items() if re.search(r"[()\[\]۰-۹يك]", text)] == []
    bare = {key: re.sub(r"\{\w+\}", "", text) for key, text in messages.items()}
    assert [key for key, text in bare.items() if text.isascii() and re.search("[a-z]", text)] == [
        "menu.language"
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_event_and_position_has_its_sentences(lang, viewer):
    for seed in range(15):
        match = Match(standard_mansion(), 0)
        list(random_steps(match, seed))
        view = match.watcher_view() if viewer is None else match.view(viewer)
        narrator = Narrator(Words(lang), Board.of_view(match.mansion, viewer, view))
        for event in match.history(viewer):
            sentences = [line.text for line in narrator.event(event)]
            assert sentences and "?" not in "".join(sentences), event
        assert "?" not in "".join(narrator.status())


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

import re
import string
from pathlib import Path
from typing import get_args

import pytest

from revolver_client.language.words import TERMINAL_SENTENCES, Words
from revolver_server.game.lesson import LESSONS
from revolver_shared.actions import Kind
from revolver_shared.advice import Reason, Why
from revolver_shared.errors import REASONS, ErrorCode
from revolver_shared.mansion import EffectKind
from revolver_shared.record import Moment
from revolver_shared.sentences import LANGUAGES, sentences

ROOT = Path(__file__).parents[3]
SOURCE = "".join(
    file.read_text("utf-8") for part in ("client", "server") for file in (ROOT / part).rglob("*.py")
)


def everything(lang):
    return {**sentences(lang), **sentences(lang, TERMINAL_SENTENCES)}


def facts(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name}


@pytest.mark.parametrize("folder", [(), (TERMINAL_SENTENCES,)], ids=["game", "terminal"])
def test_both_languages_have_the_same_sentences_with_the_same_facts(folder):
    english, persian = (
        {key: facts(text) for key, text in sentences(lang, *folder).items()} for lang in LANGUAGES
    )
    assert english == persian


def test_the_games_sentences_are_written_once_and_suit_any_client():
    assert sentences("en").keys() & sentences("en", TERMINAL_SENTENCES).keys() == set()
    assert [
        key for key, text in sentences("en").items() if re.search(r"revolver-noir|--|Press|Type ", text)
    ] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_message_that_the_code_can_ask_for_is_there(lang):
    wanted = {
        *re.findall(r'(?:\bsay|\.warn|persian)\(\s*"([\w.]+)"', SOURCE),
        *(f"failure.{cause}" for cause in re.findall(r'\bFailure\(\s*"(\w+)"', SOURCE)),
        *(f"reason.{reason}" for reason in REASONS),
        *(f"error.{code}" for code in get_args(ErrorCode)),
        *(f"hint.{why}" for why in (*get_args(Why), *get_args(Reason))),
        *(f"advice.{kind}" for kind in (*get_args(Kind), *get_args(EffectKind))),
        *(f"review.{kind}" for kind in get_args(Moment.__annotations__["kind"])),
        *(f"lesson.{task.topic}" for lesson in LESSONS.values() for task in lesson.pupil),
        *(f"lesson.{part}.{number}" for part in ("done", "next") for number in LESSONS),
    }
    assert len(wanted) > 150
    assert sorted(key for key in wanted if not Words(lang).has(key)) == []


def test_persian_is_persian_with_ascii_digits_and_no_brackets():
    messages = everything("fa")
    assert [key for key, text in messages.items() if re.search(r"[()\[\]۰-۹يك]", text)] == []
    bare = {key: re.sub(r"\{\w+\}", "", text) for key, text in messages.items()}
    assert [key for key, text in bare.items() if text.isascii() and re.search("[a-z]", text)] == [
        "menu.language"
    ]

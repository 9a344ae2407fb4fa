import re
import string
from collections import Counter
from pathlib import Path

import pytest

from revolver_client.language.words import TERMINAL_SENTENCES
from revolver_shared import sentences as shared_sentences
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_web.site import PAGE_SENTENCES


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


def test_the_games_sentences_suit_any_client():
    assert [
        key for key, text in sentences("en").items() if re.search(r"revolver-noir|--|Press|Type ", text)
    ] == []


def test_no_file_name_is_in_two_folders_of_sentences_but_the_lessons_which_the_page_rewords():
    folders = (Path(shared_sentences.__file__).parent, TERMINAL_SENTENCES, PAGE_SENTENCES)
    for lang in LANGUAGES:
        names = Counter(file.name for folder in folders for file in (folder / lang).glob("*.toml"))
        assert len(names) > 50 and [name for name, count in names.items() if count > 1] == ["lesson.toml"]


def test_persian_is_persian_with_ascii_digits_and_no_brackets():
    messages = everything("fa")
    assert [key for key, text in messages.items() if re.search(r"[()\[\]۰-۹يك]", text)] == []
    bare = {key: re.sub(r"\{\w+\}", "", text) for key, text in messages.items()}
    assert [key for key, text in bare.items() if text.isascii() and re.search("[a-z]", text)] == [
        "menu.language"
    ]

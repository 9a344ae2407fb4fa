"""The words that may be typed, in either language, and what a typed word is like."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from revolver_client.language.folding import tokens
from revolver_shared.sentences import LANGUAGES


@cache
def vocabulary(lang: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{lang}.toml").read_text("utf-8"))


def meaningful(text: str) -> list[str]:
    """The words, without any that can be idle. It is for where nothing is played."""
    return [word for word in without_fillers(tokens(text)) if word not in listed("doubtful")]


def without_fillers(words: Sequence[str]) -> list[str]:
    """An article is kept where it may name a room: last, or after "room". In Persian it is also "one"."""
    return [
        word
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if word not in listed("fillers") | listed("room_words")
        and (word not in listed("articles") or before in listed("room_words") or not after)
    ]


@cache
def listed(name: str) -> frozenset[str]:
    """The words of one of the vocabulary's lists."""
    return frozenset(word for lang in LANGUAGES for word in tokens(" ".join(vocabulary(lang)[name])))


@cache
def idle_beside(verb: str) -> frozenset[str]:
    lists = (vocabulary(lang)["idle_beside"].get(verb, []) for lang in LANGUAGES)
    return frozenset(word for words in lists for word in tokens(" ".join(words)))


@cache
def spellings(section: str) -> Mapping[str, str]:
    """Each way to type a verb of that section of the vocabulary, and the verb."""
    return MappingProxyType(
        {
            "".join(form): verb
            for lang in LANGUAGES
            for verb, phrases in vocabulary(lang)[section].items()
            for phrase in phrases
            for form in (tokens(phrase), meaningful(phrase))
            if form
        }
    )


def matches(typed: str, known: Mapping[str, str]) -> list[str]:
    if typed in known:
        return [known[typed]]
    return _once(meaning for spelling, meaning in known.items() if spelling.startswith(typed))


def nearest(typed: str, known: Mapping[str, str]) -> list[str]:
    return _once(known[spelling] for spelling in difflib.get_close_matches(typed[:40], known, 3, 0.7))


def _once(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))

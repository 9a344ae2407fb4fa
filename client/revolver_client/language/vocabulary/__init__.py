"""The words that may be typed, in either language, and what a typed word is like."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from revolver_client.language.folding import tokens
from revolver_shared.sentences import LANGUAGES


def vocabulary(lang: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{lang}.toml").read_text("utf-8"))


def meaningful(text: str) -> list[str]:
    return [word for word in tokens(text) if word not in _fillers()]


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


@cache
def _fillers() -> frozenset[str]:
    return frozenset(
        word for lang in LANGUAGES for filler in vocabulary(lang)["fillers"] for word in tokens(filler)
    )


def _once(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))

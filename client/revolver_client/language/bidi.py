"""Gets Persian onto terminals, which disagree about right-to-left text.

- `visual`: the terminal does nothing, so we join the letters and reverse them.
- `words`: it joins and reverses each word by itself, so we only put the words in order.
- `logical`: it reverses each run of Persian. We place the runs, and fence each so that it stays in place.
"""

import re
from functools import cache, lru_cache
from typing import Any, Literal

from revolver_shared.text import printable

Bidi = Literal["logical", "visual", "words"]
MODES: tuple[Bidi, ...] = ("logical", "visual", "words")

LRM = "\u200e"
_NON_JOINER = "\u200c"
_STAND_IN = "\u070f"  # for the non-joiner, which the reordering would drop
_RTL = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # without the digits
_WORD = re.compile(f"[{_RTL}]+")
_RUN = re.compile(f"(?!،)[{_RTL}](?:[{_RTL} ]*(?!،)[{_RTL}])?")
_MARKED_LETTER = re.compile(".[\u064b-\u065f\u0670]*")
# An emoji of several characters, which the reordering would take apart. A private character stands in for it.
_EMOJI = re.compile(
    f"[^ {_RTL}](?:[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^ {_RTL}])+"
)
_FIRST_PRIVATE = 0x100000


def isolate(fact: str, rtl: bool) -> str:
    """Keep a Latin name or command in one piece inside a Persian sentence."""
    return f"{LRM}{fact}{LRM}" if rtl and not fact.isdigit() and not _WORD.search(fact) else fact


@lru_cache(maxsize=2048)
def arrange(label: str, mode: Bidi, rtl: bool) -> str:
    """One line of text, as this kind of terminal wants it. Wrap before, and pad after."""
    if not _WORD.search(label):
        return printable(label)
    from bidi.algorithm import get_display

    text = LRM.join(map(printable, label.split(LRM)))
    emoji = list(dict.fromkeys(_EMOJI.findall(text)))
    text = _EMOJI.sub(lambda found: chr(_FIRST_PRIVATE + emoji.index(found[0])), text)
    text = _reshaper().reshape(text) if mode == "visual" else text.replace(_NON_JOINER, _STAND_IN)
    try:
        shown: str = get_display(text, base_dir="R" if rtl else "L").replace(LRM, "")
    except AssertionError:  # a character with no direction
        return printable(label)
    if mode == "words":
        shown = _WORD.sub(lambda word: _reversed(word[0]), shown)
    elif mode == "logical":
        shown = _RUN.sub(lambda run: f"{LRM}{_reversed(run[0])}{LRM}", shown)
    return shown.replace(_STAND_IN, _NON_JOINER).translate(dict(enumerate(emoji, _FIRST_PRIVATE)))


def _reversed(text: str) -> str:
    """Each vowel mark stays after its letter."""
    return "".join(reversed(_MARKED_LETTER.findall(text)))


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    return ArabicReshaper({"support_ligatures": False, "delete_harakat": False})

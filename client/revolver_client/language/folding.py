"""Makes the ways of typing one thing equal."""

import re
import unicodedata

from revolver_shared.text import ascii_digits

_SAME_LETTER = str.maketrans("يىكۀةı", "ییکههi", "ـ")


def fold(text: str) -> str:
    """The text without case, accents or invisible marks, and with Arabic letters as Persian ones."""
    parts = unicodedata.normalize("NFKD", ascii_digits(text).translate(_SAME_LETTER)).casefold()
    kept = (char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))
    return "".join(kept).translate(_SAME_LETTER)


def tokens(text: str) -> list[str]:
    """Words and numbers. Punctuation separates them, but for an apostrophe: "I'm" holds no `m`."""
    return re.findall(r"[0-9]+|[^\W\d_]+", re.sub(r"(?<=[^\W\d])['’](?=[^\W\d])", "", fold(text)))

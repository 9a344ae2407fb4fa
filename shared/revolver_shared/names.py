"""The one rule for whether two names are the same. The page is handed its tables, and applies them."""

import re
import unicodedata

from revolver_shared.text import LONGEST_NAME

SECOND = " II"  # a digit would run into the score, or be taken for a room's number

# What a reader does not see in a name, as a pattern that Python and JavaScript read alike: spaces, Unicode's
# default ignorable code points, the blank braille cell, and the Arabic script's stretch and vowel marks.
UNSEEN = (
    "[ \u1680\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff\u2800\U0001d159\u0640\u064b-\u0652]"
)

# Each character that is read as another: Persian and Arabic digits and letters, and the Cyrillic and Greek
# capitals that look Latin.
READ_AS = {
    **dict(zip("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2, strict=True)),
    **dict(zip("يىك", "ییک", strict=True)),
    **dict(zip("АВЕКМНОРСТУХІЈЅ", "ABEKMHOPCTYXIJS", strict=True)),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX", strict=True)),
}


def name_key(name: str) -> str:
    """Equal for two names that read the same."""
    seen = re.sub(UNSEEN, "", unicodedata.normalize("NFKC", name))
    return "".join(READ_AS.get(char, char) for char in unicodedata.normalize("NFC", seen).upper())


def told_apart(name: str, *taken: str) -> str:
    """The name, marked as the second if it reads like one that is taken."""
    alike = {name_key(other) for other in taken}
    if name_key(name) not in alike:
        return name
    marked = name[: LONGEST_NAME - len(SECOND)].rstrip() + SECOND
    return marked if name_key(marked) not in alike else name[: LONGEST_NAME - len(SECOND) - 1] + SECOND + "I"


def as_given(name: str, other: str) -> str:
    """A name at a table, without the mark that tells it from the same name across the table."""
    return other if name == told_apart(other, other) else name

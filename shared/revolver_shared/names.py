"""Tells apart two players who gave one name.

The server does it for every client. The console does it again, for an older server or replay.
"""

import unicodedata

from revolver_shared.text import LONGEST_NAME, ascii_digits

SECOND = " II"  # a digit would run into the score, or be taken for a room's number

_SAME_LETTER = str.maketrans("يىك", "ییک")


def told_apart(name: str, *taken: str) -> str:
    """The name, marked as the second if it reads like one that is taken."""
    alike = {_as_read(other) for other in taken}
    if _as_read(name) not in alike:
        return name
    marked = name[: LONGEST_NAME - len(SECOND)].rstrip() + SECOND
    return marked if _as_read(marked) not in alike else name[: LONGEST_NAME - len(SECOND) - 1] + SECOND + "I"


def _as_read(name: str) -> str:
    plain = unicodedata.normalize("NFKC", ascii_digits(name)).casefold().translate(_SAME_LETTER)
    return "".join(char for char in plain if not char.isspace() and unicodedata.category(char) != "Cf")

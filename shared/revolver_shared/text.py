"""Text that comes from people: files, names and chat."""

import codecs
import unicodedata

LONGEST_NAME = 32
LONGEST_CHAT = 300

_JOINERS = "\u200c\u200d"  # Persian needs the non-joiner, and emoji the joiner
_BLANKS = " \u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


def printable(text: str) -> str:
    """Drop whatever could steer a terminal or reorder a line. Tabs and line breaks become spaces."""
    if text.isprintable():
        return text
    return "".join(" " if char.isspace() else char for char in text if char.isspace() or _is_safe(char))


def _is_safe(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def is_blank(text: str) -> bool:
    return all(char in _BLANKS or unicodedata.category(char)[0] in "CMZ" for char in text)


def ascii_digits(text: str) -> str:
    if text.isascii():
        return text
    return "".join(str(unicodedata.decimal(char)) if char.isdecimal() else char for char in text)


def encoding_of(start: bytes) -> str:
    """The codec for a file that begins so: Windows tools write UTF-16, or UTF-8 with a BOM."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"

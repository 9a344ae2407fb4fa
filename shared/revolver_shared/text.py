"""Text that comes from people: files, names, chat and tables' codes."""

import unicodedata

LONGEST_NAME = 32
LONGEST_CHAT = 300

CODE_LENGTH = 5
CODE_ALPHABET = "ACDEFGHJKMNPQRTUVWXY34679"  # without 0/O, 1/I/L, 2/Z, 5/S and 8/B

# The Latin letter on the key that types each Persian one, in the standard layout or the older one of Windows.
PERSIAN_KEYS = dict(zip("ضصثقفغعهخحشسیيبلاتنمظطزرذدپئ", "qwertyuiopasddfghjklzxcvbnmm", strict=True))

# What each layout types with Shift, on the keys of CODE_ALPHABET. The older R types the word "rial".
_SHIFTED = (
    "ؤ ژ ي \u064d إ أ آ ة » ء \u0654 [ \u0652 \u064b \u064f \u064e \u0670 \u064c \u0653 \u0650",
    "\u064e ژ \u0650 \u064d \u0651 ۀ آ ـ « ء أ \\ \u064b ﷼ ، , ؤ \u064c ي ؛",
)
_LAYOUTS = [PERSIAN_KEYS | dict(zip(typed.split(), CODE_ALPHABET, strict=False)) for typed in _SHIFTED]
_LONGEST_TYPED_CODE = 64

_JOINERS = "\u200c\u200d"  # Persian needs the non-joiner, and emoji the joiner
_ARABIC_SIGNS = "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd"  # Unicode files these with the controls
_BLANKS = " \u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


def printable(text: str) -> str:
    """Drop whatever could steer a terminal or reorder a line. Tabs and line breaks become spaces."""
    if text.isprintable():
        return text
    return "".join(" " if char.isspace() else char for char in text if char.isspace() or _is_safe(char))


def _is_safe(char: str) -> bool:
    is_part_of_a_flag = "\U000e0020" <= char <= "\U000e007f"
    if is_part_of_a_flag or char in _JOINERS or char in _ARABIC_SIGNS:
        return True
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def is_blank(text: str) -> bool:
    return all(char in _BLANKS or unicodedata.category(char)[0] in "CMZ" for char in text)


def ascii_digits(text: str) -> str:
    if text.isascii():
        return text
    return "".join(str(unicodedata.decimal(char)) if char.isdecimal() else char for char in text)


def as_code(typed: str) -> str:
    """The table's code that was meant, however it was typed or pasted. Anything else is only tidied."""
    tidy = ascii_digits(printable(typed)).strip()
    if len(tidy) <= _LONGEST_TYPED_CODE:
        keys = "".join(char for char in tidy if not char.isspace() and char not in _JOINERS)
        for spelling in (keys, keys.replace("ريال", "﷼").replace("ریال", "﷼")):
            for layout in _LAYOUTS:
                if code := _code_in(spelling, layout):
                    return code
    return tidy.upper()


def _code_in(keys: str, layout: dict[str, str]) -> str | None:
    """Only punctuation may lie round it, and some of that is a letter when typed with Shift."""
    for start in range(len(keys) - CODE_LENGTH + 1):
        end = start + CODE_LENGTH
        code = "".join(
            layout.get(key) or unicodedata.normalize("NFKC", key) for key in keys[start:end]
        ).upper()
        is_alone = all(unicodedata.category(char)[0] in "PS" for char in keys[:start] + keys[end:])
        if is_alone and len(code) == CODE_LENGTH and all(char in CODE_ALPHABET for char in code):
            return code
    return None

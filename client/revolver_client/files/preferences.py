"""What the client remembers about its user."""

import getpass
import json
import locale
from collections.abc import Callable
from contextlib import suppress

from revolver_client.files.home import editing, home, is_there, read_versioned, write_private
from revolver_client.language.bidi import MODES, Bidi
from revolver_shared import environment
from revolver_shared.failure import Failure
from revolver_shared.sentences import LANGUAGES
from revolver_shared.text import LONGEST_NAME, is_blank, printable

VERSION = 1

_IS_USABLE: dict[str, Callable[[str], bool]] = {
    "name": lambda text: len(text) <= LONGEST_NAME,
    "lang": lambda text: text.lower() in ("", *LANGUAGES),
    "bidi": lambda text: text.lower() in ("", *MODES),
    "server": lambda text: " " not in text,
}


class Preferences:
    """A file that cannot be read or written never stops a game: the defaults stand in."""

    def __init__(self) -> None:
        self._path = home() / "settings.json"
        self._values: dict[str, object] = {}
        self._unsaved: dict[str, str] = {}
        self._file_problem: Failure | None = None
        try:
            self._values = self._read()
        except Failure as failure:
            self._file_problem = failure

    @property
    def problem(self) -> Failure | None:
        """What the player should be warned of."""
        odd = [_shown(key, value) for key, value in self._values.items() if self._is_odd(key, value)]
        if odd and not self._file_problem:
            return Failure("odd_settings", path=self._path, settings=", ".join(odd[:4]))
        return self._file_problem

    @property
    def has_name(self) -> bool:
        return not is_blank(self._text("name"))

    @property
    def name(self) -> str:
        name = self._text("name")
        if not self.has_name:
            with suppress(OSError, KeyError):
                name = getpass.getuser().capitalize()
        return printable(name)[:LONGEST_NAME] or "?"

    @property
    def lang(self) -> str:
        if (chosen := self._text("lang").lower()) in LANGUAGES:
            return chosen
        system = environment.system_language() or locale.getlocale()[0] or ""
        return "fa" if system.lower().startswith(("fa_", "persian")) else "en"

    @property
    def bidi(self) -> Bidi | None:
        return next((mode for mode in MODES if mode == self._text("bidi").lower()), None)

    @property
    def server(self) -> str:
        return self._text("server")

    def remember(self, **values: str | None) -> None:
        """Only these values change in the file, which another terminal may have written since it was read."""
        self._unsaved |= {key: value for key, value in values.items() if value}
        self._values |= self._unsaved
        if self._unsaved:
            with suppress(Failure), editing(self._path, self._read) as stored:
                self._file_problem = None
                if stored | self._unsaved != stored:
                    write_private(self._path, {**stored, **self._unsaved, "version": VERSION})
                self._unsaved = {}

    def _read(self) -> dict[str, object]:
        if not is_there(self._path):
            return {}
        return {key.strip().lower(): value for key, value in read_versioned(self._path, VERSION).items()}

    def _is_odd(self, key: str, value: object) -> bool:
        """An unknown key may be a newer release's, unless it looks like a slip for one that is missing."""
        if key in _IS_USABLE:
            return value is not None and not (isinstance(value, str) and _IS_USABLE[key](value.strip()))
        if key == "version":
            return False
        from difflib import get_close_matches

        return bool(get_close_matches(key[:40], _IS_USABLE.keys() - self._values.keys()))

    def _text(self, key: str) -> str:
        value = self._values.get(key)
        return value.strip() if isinstance(value, str) else ""


def _shown(key: str, value: object) -> str:
    written = "..." if isinstance(value, dict | list) else json.dumps(value, ensure_ascii=False)
    return printable(f'"{key}": {written}')[:60]

"""What the client remembers about its user."""

import getpass
import locale
import os
from contextlib import suppress

from revolver_client.files.home import home, read_versioned, set_aside, write_private
from revolver_client.language.bidi import MODES, Bidi
from revolver_shared.failure import Failure
from revolver_shared.sentences import LANGUAGES
from revolver_shared.text import LONGEST_NAME, is_blank, printable

VERSION = 1


class Preferences:
    """A file that cannot be read or written never stops a game: the defaults stand in."""

    def __init__(self) -> None:
        self._path = home() / "settings.json"
        self._values: dict[str, object] = {}
        self.problem: Failure | None = None
        try:
            if os.path.exists(self._path):  # noqa: PTH110 (this one never raises)
                self._values = read_versioned(self._path, VERSION)
        except Failure as failure:
            self.problem = failure

    @property
    def name(self) -> str:
        name = self._text("name")
        if is_blank(name):
            with suppress(OSError, KeyError):
                name = getpass.getuser().capitalize()
        return printable(name)[:LONGEST_NAME] or "?"

    @property
    def lang(self) -> str:
        chosen = self._text("lang").lower()
        system = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
        return (
            chosen if chosen in LANGUAGES else "fa" if system.lower().startswith(("fa_", "persian")) else "en"
        )

    @property
    def bidi(self) -> Bidi | None:
        return next((mode for mode in MODES if mode == self._text("bidi").lower()), None)

    @property
    def server(self) -> str:
        return self._text("server")

    def remember(self, **values: str | None) -> None:
        news = {key: value for key, value in values.items() if value and value != self._values.get(key)}
        self._values |= news
        if not news or (self.problem and self.problem.cause != "damaged_file"):
            return
        with suppress(OSError):
            if self.problem:
                set_aside(self._path)
                self.problem = None
            write_private(self._path, {**self._values, "version": VERSION})

    def _text(self, key: str) -> str:
        value = self._values.get(key)
        return value.strip() if isinstance(value, str) else ""

"""All wording comes from the locale files, through here."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from revolver_client.bidi import isolate
from revolver_shared.errors import Failure

LANGUAGES = ("en", "fa")


@cache
def locale(lang: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("locales") / f"{lang}.toml").read_text("utf-8"))


class Words:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.rtl = lang == "fa"

    def __call__(self, key: str, /, **facts: object) -> str:
        template: str = self._find(key) or ""
        if not template:
            raise KeyError(key)
        return template.format_map({name: isolate(str(fact), self.rtl) for name, fact in facts.items()})

    def has(self, key: str) -> bool:
        return isinstance(self._find(key), str)

    def failure(self, failure: Failure) -> str:
        if failure.cause == "server_refused" and self.has(key := f"error.{failure.facts['code']}"):
            return self(key)
        return self(f"failure.{failure.cause}", **failure.facts)

    def join(self, items: Iterable[str], last: str = "comma") -> str:
        """`last` is the word before the last item: `comma`, `and`, `or` or `then`."""
        *firsts, final = list(items) or [self("list.none")]
        return self("list.comma").join(firsts) + self(f"list.{last}") + final if firsts else final

    def _find(self, key: str) -> Any:
        entry: Any = locale(self.lang)
        for part in key.split("."):
            entry = entry.get(part) if isinstance(entry, dict) else None
        return entry

"""All wording comes from the sentence files, through here."""

from collections.abc import Iterable
from pathlib import Path

from revolver_client.language.bidi import isolate
from revolver_shared.failure import Failure
from revolver_shared.sentences import sentences

TERMINAL_SENTENCES = Path(__file__).with_name("sentences")


class Words:
    """Says things in one language: call it with a sentence's key and its facts."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.rtl = lang == "fa"
        self._sentences = {**sentences(lang), **sentences(lang, TERMINAL_SENTENCES)}

    def __call__(self, key: str, /, **facts: object) -> str:
        isolated = {name: isolate(str(fact), self.rtl) for name, fact in facts.items()}
        return self._sentences[key].format_map(isolated)

    def has(self, key: str) -> bool:
        return key in self._sentences

    def failure(self, failure: Failure) -> str:
        if failure.cause == "server_refused" and self.has(key := f"error.{failure.facts['code']}"):
            return self(key)
        return self(f"failure.{failure.cause}", **failure.facts)

    def join(self, items: Iterable[str], last: str = "comma") -> str:
        """`last` is the word before the last item: `comma`, `and`, `or` or `then`."""
        *firsts, final = list(items) or [self("list.none")]
        return self("list.comma").join(firsts) + self(f"list.{last}") + final if firsts else final

"""All wording comes from the sentence files, through here."""

from collections.abc import Iterable
from pathlib import Path

from revolver_client.language.bidi import isolate
from revolver_shared.environment import own_command
from revolver_shared.failure import Failure
from revolver_shared.sentences import sentences

TERMINAL_SENTENCES = Path(__file__).with_name("sentences")


class Words:
    """Says things in one language: call it with a sentence's key and its facts.

    Any sentence may use the fact `{command}`, which is what the player typed to start the program.
    """

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.rtl = lang == "fa"
        self._sentences = {**sentences(lang), **sentences(lang, TERMINAL_SENTENCES)}

    def __call__(self, key: str, /, **facts: object) -> str:
        sentence = self._sentences[key]
        if "{command}" in sentence:
            facts.setdefault("command", own_command())
        isolated = {name: isolate(str(fact), self.rtl) for name, fact in facts.items()}
        return sentence.format_map(isolated)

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

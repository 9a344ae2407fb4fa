"""All wording comes from the sentence files, through here."""

import math
from collections.abc import Iterable
from pathlib import Path

from revolver_client.language.bidi import isolate
from revolver_shared.environment import own_command
from revolver_shared.failure import Failure
from revolver_shared.sentences import sentences

TERMINAL_SENTENCES = Path(__file__).with_name("sentences")
SHARED_CAUSES = {"signed_out": "player.was_signed_out", "table_removed": "player.table_removed"}
DAY = 24 * 60 * 60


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
        if failure.cause == "server_refused":
            code = failure.facts["code"]
            if code == "game_full":
                return f"{self('failure.game_full')} {self('player.way_back')}"
            if failure.facts.get("reason") == "already_challenged":
                return self("reason.already_challenged")
            key = "failure.wrong_password" if code == "wrong_password" else f"error.{code}"
            if self.has(key):
                return self(key)
        return self(SHARED_CAUSES.get(failure.cause) or f"failure.{failure.cause}", **failure.facts)

    def duration(self, seconds: float) -> str:
        """A length of time as people say it: "24 hours", "1 minute and 30 seconds", "2.5 seconds"."""
        minutes, seconds = divmod(round(seconds, 2), 60)
        hours, minutes = divmod(minutes, 60)
        counts = {"hours": hours, "minutes": minutes, "seconds": seconds}
        parts = [self._count(unit, count) for unit, count in counts.items() if count]
        return self.join(parts or [self._count("seconds", 0)], "and")

    def days(self, count: int) -> str:
        return self._count("days", count)

    def terms(self, clock: float | None, days: int | None, has_notebook: bool) -> str:
        """A table's clock or its days to move, and its notebook."""
        if days:
            time = self("days.terms", time=self.days(days))
        else:
            time = self("terms.timed", time=self.duration(clock)) if clock else self("terms.no_clock")
        return f"{time} {self('terms.notebook' if has_notebook else 'terms.no_notebook')}"

    def turns(self, count: int) -> str:
        return self("record.one_turn" if count == 1 else "record.turns", turns=count)

    def roughly(self, seconds: float) -> str:
        """A long time, in its two largest units: "2 days and 5 hours", "5 hours and 12 minutes"."""
        if seconds <= DAY - 60:
            return self.duration(60 * math.ceil(seconds / 60))
        days, hours = divmod(round(seconds / 3600), 24)
        return self.join([self.days(days), *([self._count("hours", hours)] if hours else [])], "and")

    def countdown(self, seconds: int) -> str:
        """A time that is running out: "4:05", or from an hour up, "23 h 59 min"."""
        hours, minutes = divmod(seconds // 60, 60)
        if hours:
            return self("duration.countdown", hours=hours, minutes=minutes)
        return f"{minutes}:{seconds % 60:02}"

    def age(self, seconds: float) -> str:
        """How long ago something was: "just now", "5 min ago"."""
        for unit, length, least in (("days", DAY, 2), ("hours", 3600, 1), ("minutes", 60, 1)):
            if seconds >= least * length:
                return self(f"age.{unit}", count=int(seconds // length))
        return self("age.now")

    def _count(self, unit: str, count: float) -> str:
        return self(f"duration.{unit}.{'one' if count == 1 else 'many'}", count=f"{count:g}")

    def join(self, items: Iterable[str], last: str = "comma") -> str:
        """`last` is the word before the last item: `comma`, `and`, `or` or `then`."""
        *firsts, final = list(items) or [self("list.none")]
        return self("list.comma").join(firsts) + self(f"list.{last}") + final if firsts else final

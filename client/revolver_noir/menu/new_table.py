"""The menu's questions about a new table. Its terms lie one key to the side, and last the evening."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from revolver_client.front_end import Choice, FrontEnd
from revolver_noir.process.arguments import valid_clock
from revolver_noir.process.options import Options
from revolver_shared.environment import path_from
from revolver_shared.failure import Failure
from revolver_shared.wire.levels import STRENGTHS
from revolver_shared.wire.protocol import LONGEST_CLOCK, MOST_DAYS, SHORTEST_CLOCK

Term = Literal["clock", "notebook", "mansion", "days"]


class NewTable:
    """`options` are the command line's, with whatever terms have been chosen since."""

    def __init__(self, front: FrontEnd, options: Options) -> None:
        self.options = options
        self._front = front

    async def for_practice(self) -> Options | None:
        from revolver_client.live.next_level import suggestion

        say = self._front.say
        levels = [Choice(str(strength), say(f"level.about.{strength}")) for strength in STRENGTHS]
        terms: list[Term] = ["clock", "notebook", "mansion"]
        key = await self._pick(say("menu.which_level"), levels, terms, suggestion(say) or "")
        return replace(self.options, command="practice", level=int(key), days=None) if key else None

    async def for_hosting(self, last_server: str) -> Options | None:
        say = self._front.say
        title = f"{say('menu.where')} {say('lobby.who.question')}"
        key = await self._pick(title, self._places(), get_args(Term))
        if key in ("1", "4"):
            return replace(self.options, command="host", unlisted=key == "4", days=None)
        server = await self._front.ask(say("ask.server"), last_server) if key else None
        return replace(self.options, command="host", server=server, open=key == "3") if server else None

    async def for_challenge(self, name: str) -> Options | None:
        say = self._front.say
        ways = [Choice("1", say("menu.shown_game")), Choice("2", say("menu.private_game"))]
        key = await self._pick(say("challenge.name", name=name), ways, ["clock", "notebook", "days"])
        return replace(self.options, open=key == "1") if key else None

    def _places(self) -> list[Choice]:
        say = self._front.say
        elsewhere = say("menu.elsewhere_own_mansion" if self.options.mansion else "menu.elsewhere")
        nearby = say("lobby.who.link" if self.options.no_discovery else "menu.anyone_nearby")
        return [
            Choice("1", say("menu.here"), state=nearby),
            Choice("2", elsewhere, state=say("lobby.who.link")),
            Choice("3", elsewhere, state=say("lobby.who.anyone")),
            Choice("4", say("menu.here"), state=say("lobby.who.link")),
        ]

    async def _pick(
        self, title: str, choices: Sequence[Choice], terms: Sequence[Term], note: str = ""
    ) -> str | None:
        """`terms` are those that this kind of table can have. Unusual ones are said above the list."""
        say = self._front.say
        label = say("menu.terms", terms=say.join(say(f"menu.term.{term}") for term in terms))
        while True:
            unusual = [self._in_words(term) for term in terms if self._is_unusual(term)]
            notes = "\n".join(filter(None, (note, *unusual)))
            if (key := await self._front.pick(title, [*choices, Choice("t", label)], notes)) != "t":
                return key
            await self._change_terms(label, terms)

    def _is_unusual(self, term: Term) -> bool:
        return bool(self.options.no_notebook if term == "notebook" else getattr(self.options, term))

    def _in_words(self, term: Term) -> str:
        say, options = self._front.say, self.options
        clock, mansion, days = options.clock, options.mansion, options.days
        return {
            "clock": say("menu.clock", time=say.duration(clock)) if clock else say("menu.no_clock"),
            "notebook": say("menu.no_notebook" if options.no_notebook else "menu.notebook"),
            "mansion": say("menu.mansion", file=mansion.name) if mansion else say("menu.standard_mansion"),
            "days": say("menu.days", time=say.days(days)) if days else say("menu.no_days"),
        }[term]

    async def _change_terms(self, title: str, terms: Sequence[Term]) -> None:
        say, note = self._front.say, ""
        while True:
            choices = [Choice(str(number), self._in_words(term)) for number, term in enumerate(terms, 1)]
            key = await self._front.pick(title, [*choices, Choice("d", say("menu.done"))], note)
            if key is None or key == "d":
                return
            try:
                self.options, note = await self._changed(terms[int(key) - 1]), ""
            except Failure as failure:
                note = say.failure(failure)

    async def _changed(self, term: Term) -> Options:
        front, options = self._front, self.options
        if term == "notebook":
            return replace(options, no_notebook=not options.no_notebook)
        if (typed := await front.ask(front.say(f"menu.ask_{term}", most=MOST_DAYS))) is None:
            return options
        if term == "mansion":
            return replace(options, mansion=_mansion(typed))
        if term == "clock":  # a table has a clock or days to move, and never both
            return replace(options, clock=(clock := _clock(typed)), days=None if clock else options.days)
        return replace(options, days=(days := _days(typed)), clock=None if days else options.clock)


def _days(typed: str) -> int | None:
    if not ((typed or "0").isdecimal() and int(typed or 0) <= MOST_DAYS):
        raise Failure("bad_days", most=MOST_DAYS)
    return int(typed or 0) or None


def _clock(typed: str) -> float | None:
    try:
        return valid_clock(typed) if float(typed or 0) else None
    except ValueError:
        raise Failure("bad_clock", least=SHORTEST_CLOCK, most=LONGEST_CLOCK) from None


def _mansion(typed: str) -> Path | None:
    """It is read at once, so that a fault is told where it can be mended."""
    from revolver_server.store.mansion_file import BadMansion, load_mansion

    if not typed:
        return None
    path = path_from(typed.strip("\"'"))  # a file that is dragged in comes in quotes
    try:
        load_mansion(path)
    except BadMansion as fault:
        raise Failure("bad_mansion", detail=fault) from None
    return path

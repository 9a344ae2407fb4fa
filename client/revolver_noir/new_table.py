"""The menu's questions about a new table. Its terms lie one key to the side, and last the evening."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from revolver_client.front_end import Choice, FrontEnd
from revolver_noir.arguments import valid_clock
from revolver_noir.options import Options
from revolver_shared.environment import path_from
from revolver_shared.failure import Failure
from revolver_shared.levels import STRENGTHS
from revolver_shared.protocol import LONGEST_CLOCK, SHORTEST_CLOCK


class NewTable:
    """`options` are the command line's, with whatever terms have been chosen since."""

    def __init__(self, front: FrontEnd, options: Options) -> None:
        self.options = options
        self._front = front

    async def for_practice(self) -> Options | None:
        from revolver_client.game.progress import suggestion

        say = self._front.say
        levels = [Choice(str(strength), say(f"level.about.{strength}")) for strength in STRENGTHS]
        while (key := await self._pick(say("menu.which_level"), levels, suggestion(say) or "")) == "t":
            await self._change_terms()
        return replace(self.options, command="practice", level=int(key)) if key else None

    async def for_hosting(self, last_server: str) -> Options | None:
        say = self._front.say
        title = f"{say('menu.where')} {say('lobby.who.question')}"
        while (key := await self._pick(title, self._places())) == "t":
            await self._change_terms()
        if key in ("1", "4"):
            return replace(self.options, command="host", unlisted=key == "4")
        server = await self._front.ask(say("ask.server"), last_server) if key else None
        return replace(self.options, command="host", server=server, open=key == "3") if server else None

    def _places(self) -> list[Choice]:
        say = self._front.say
        elsewhere = say("menu.elsewhere_own_mansion" if self.options.mansion else "menu.elsewhere")
        return [
            Choice("1", say("menu.here"), state=say("menu.anyone_nearby")),
            Choice("2", elsewhere, state=say("lobby.who.link")),
            Choice("3", elsewhere, state=say("lobby.who.anyone")),
            Choice("4", say("menu.here"), state=say("lobby.who.link")),
        ]

    async def _pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        """Terms that are not the usual ones are said above the list."""
        options, terms = self.options, self._terms()
        unusual = [
            term
            for term, is_set in zip(terms, (options.clock, options.no_notebook, options.mansion), strict=True)
            if is_set
        ]
        notes = "\n".join(filter(None, (note, *unusual)))
        return await self._front.pick(title, [*choices, Choice("t", self._front.say("menu.terms"))], notes)

    def _terms(self) -> tuple[str, str, str]:
        say, clock, mansion = self._front.say, self.options.clock, self.options.mansion
        return (
            say("menu.clock", seconds=f"{clock:g}") if clock else say("menu.no_clock"),
            say("menu.no_notebook" if self.options.no_notebook else "menu.notebook"),
            say("menu.mansion", file=mansion.name) if mansion else say("menu.standard_mansion"),
        )

    async def _change_terms(self) -> None:
        say, note = self._front.say, ""
        while True:
            terms = [Choice(str(number), term) for number, term in enumerate(self._terms(), 1)]
            key = await self._front.pick(say("menu.terms"), [*terms, Choice("d", say("menu.done"))], note)
            if key in (None, "d"):
                return
            try:
                self.options, note = await self._changed(key), ""
            except Failure as failure:
                note = say.failure(failure)

    async def _changed(self, key: str | None) -> Options:
        front, options = self._front, self.options
        if key == "2":
            return replace(options, no_notebook=not options.no_notebook)
        typed = await front.ask(front.say("menu.ask_clock" if key == "1" else "menu.ask_mansion"))
        if typed is None:
            return options
        return (
            replace(options, clock=_clock(typed)) if key == "1" else replace(options, mansion=_mansion(typed))
        )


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

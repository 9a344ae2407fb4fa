"""Questions and lists as lines."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from revolver_client.front_end import Choice
from revolver_client.language.folding import fold
from revolver_client.plain.lines import LineTerminal, shown

if TYPE_CHECKING:  # the menu need not wait for these
    from revolver_client.game.live import LiveGame
    from revolver_client.game.narration import Sentence
    from revolver_client.game.replay import Replay


class Plain(LineTerminal):
    """The line mode, as the commands see it."""

    async def pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        self.tell_all(*filter(None, (note, title)))
        for key, label, bidi in choices:
            self.write(f"{key}. {shown(label, bidi or self.bidi, self.say.rtl or bool(bidi))}")
        while (line := await self.reader.read()) is not None:
            typed = fold(line).strip(" .\t")
            chosen = [o.key for o in choices if o.key == typed] or [
                o.key for o in choices if fold(o.label).startswith(typed)
            ]
            if typed and len(chosen) == 1:
                return chosen[0]
            if typed in ("q", "quit", "back", "ض"):
                break
            self.tell(self.say("menu.pick_one", keys=self.say.join((choice.key for choice in choices), "or")))
        return None

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None:
        self.tell(f"{question} [{default}]" if default else question)
        if is_secret:
            return await self.reader.read_secret()
        line = await self.reader.read()
        return None if line is None else line.strip() or default

    async def play(self, game: "LiveGame", invitation: "Sequence[Sentence]") -> None:
        from revolver_client.plain.game import PlainGame

        await PlainGame(self, game, invitation).run()

    async def review(self, replay: "Replay") -> None:
        from revolver_client.plain.replay import step_through

        await step_through(self, replay)

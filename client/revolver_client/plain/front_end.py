"""Questions and lists as lines."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from revolver_client.front_end import Choice, Listing
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.menus import pick

if TYPE_CHECKING:  # the menu need not wait for these
    from revolver_client.game.narration import Sentence
    from revolver_client.game.replay import Replay
    from revolver_client.live.game import LiveGame
    from revolver_client.live.private_link import ShownLink


class Plain(LineTerminal):
    """The line mode, as the commands see it."""

    def show_waiting(self, text: str) -> None:
        """Lines cannot stay in sight, so `announce` has said it all."""

    def announce(self, text: str) -> None:
        if text:
            self.tell(text)
        print(end="\a", flush=True)

    async def show_link(self, link: "ShownLink") -> None:
        from revolver_client.plain.private_link import tell_link, tell_qr_code

        tell_link(self, link)
        answers = [Choice("1", self.say("menu.show_qr")), Choice("2", self.say("key.back"))]
        if await self.pick("", answers) == "1":
            tell_qr_code(self, link)

    async def pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        return await self.follow(Listing(title, choices, note))

    async def follow(self, listing: Listing) -> str | None:
        return await pick(self, listing)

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

"""The full screen, as the commands see it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from revolver_client.front_end import Choice, Listing
from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words
from revolver_client.screen import dialogs, menu
from revolver_client.screen.widgets.canvas import Canvas, Span
from revolver_client.screen.widgets.window import Window

if TYPE_CHECKING:  # the menu need not wait for these
    from revolver_client.game.narration import Sentence
    from revolver_client.game.replay import Replay
    from revolver_client.live.game import LiveGame
    from revolver_client.live.private_link import ShownLink


class Screen(Window):
    """The game's screens are imported when first needed, so that the menu need not wait for them."""

    is_interactive = True

    def __init__(self, say: Words, bidi: Bidi, is_ascii: bool, pace: float) -> None:
        super().__init__(say, bidi, is_ascii)
        self._pace = pace

    def tell(self, text: str) -> None:
        def paint(canvas: Canvas) -> None:
            dialogs.paint_title(canvas, self, dialogs.paragraphs(canvas, Span(text)))

        self.show(paint)

    async def show_link(self, link: "ShownLink") -> None:
        from revolver_client.screen.private_link import show_private_link

        await show_private_link(self, link)

    async def pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        return await self.follow(Listing(title, choices, note))

    async def follow(self, listing: Listing) -> str | None:
        return await menu.Menu(self, listing).pick()

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None:
        return await dialogs.ask(self, question, default, is_secret)

    async def play(self, game: "LiveGame", invitation: "Sequence[Sentence]") -> None:
        from revolver_client.screen.game import GameScreen

        await GameScreen(self, game, invitation, self._pace).run()

    async def review(self, replay: "Replay") -> None:
        from revolver_client.screen.replay import step_through

        await step_through(self, replay)

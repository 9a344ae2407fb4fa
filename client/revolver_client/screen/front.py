"""The full screen, as the commands see it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from revolver_client.bidi import Bidi
from revolver_client.front import Option
from revolver_client.screen import dialogs
from revolver_client.screen.canvas import Canvas, Span
from revolver_client.screen.terminal import Terminal
from revolver_client.words import Words

if TYPE_CHECKING:
    from revolver_client.replay import Replay
    from revolver_client.sitting import Sitting


class Screen(Terminal):
    """The game's screens are imported when first needed, so that the menu need not wait for them."""

    is_interactive = True

    def __init__(self, say: Words, bidi: Bidi, is_ascii: bool, pace: float) -> None:
        super().__init__(say, bidi, is_ascii)
        self._pace = pace

    def tell(self, text: str) -> None:
        def paint(canvas: Canvas) -> None:
            dialogs.paint_title(canvas, self, dialogs.paragraphs(canvas, Span(text)))

        self.show(paint)

    async def pick(self, title: str, options: Sequence[Option], note: str = "") -> str | None:
        return await dialogs.pick(self, title, options, note)

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None:
        return await dialogs.ask(self, question, default, is_secret)

    async def play(self, sitting: "Sitting") -> None:
        from revolver_client.screen.game import GameScreen

        await GameScreen(self, sitting, self._pace).run()

    async def review(self, replay: "Replay") -> None:
        from revolver_client.screen.replay import step_through

        await step_through(self, replay)

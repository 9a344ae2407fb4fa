"""What the full screen and the line mode both offer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words

if TYPE_CHECKING:  # the menu need not wait for these
    from revolver_client.game.live import LiveGame
    from revolver_client.game.narration import Sentence
    from revolver_client.game.replay import Replay


class Choice(NamedTuple):
    """One item of a menu."""

    key: str
    label: str
    bidi: Bidi | None = None  # shown this way whatever the setting


class FrontEnd(Protocol):
    """How a command talks to the player."""

    say: Words
    bidi: Bidi
    is_interactive: bool  # if not, nothing may be asked

    def tell(self, text: str) -> None:
        """Say what is going on, until something else is shown."""

    async def pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        """The chosen choice's key, or None for going back."""

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None: ...

    async def play(self, game: "LiveGame", invitation: "Sequence[Sentence]") -> None: ...

    async def review(self, replay: "Replay") -> None: ...


async def pick_from(front: FrontEnd, title: str, labels: Sequence[str]) -> int | None:
    """The place of the chosen label, in a list of any length."""
    for start in range(0, len(labels), 9):
        choices = [Choice(str(number), label) for number, label in enumerate(labels[start : start + 9], 1)]
        more = [Choice("m", front.say("menu.more"))] if start + 9 < len(labels) else []
        if (key := await front.pick(title, choices + more)) != "m":
            return start + int(key) - 1 if key else None
    return None

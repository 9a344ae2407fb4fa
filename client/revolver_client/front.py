"""What the full screen and the line mode both offer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from revolver_client.bidi import Bidi
from revolver_client.words import Words

if TYPE_CHECKING:
    from revolver_client.replay import Replay
    from revolver_client.sitting import Sitting


class Option(NamedTuple):
    key: str
    label: str
    bidi: Bidi | None = None  # shown this way whatever the setting


class Front(Protocol):
    say: Words
    bidi: Bidi
    is_interactive: bool  # if not, nothing may be asked

    def tell(self, text: str) -> None:
        """Say what is going on, until something else is shown."""

    async def pick(self, title: str, options: Sequence[Option], note: str = "") -> str | None:
        """The chosen option's key, or None for going back."""

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None: ...

    async def play(self, sitting: "Sitting") -> None: ...

    async def review(self, replay: "Replay") -> None: ...


async def pick_from(front: Front, title: str, labels: Sequence[str]) -> int | None:
    """The place of the chosen label, in a list of any length."""
    for start in range(0, len(labels), 9):
        options = [Option(str(number), label) for number, label in enumerate(labels[start : start + 9], 1)]
        more = [Option("m", front.say("menu.more"))] if start + 9 < len(labels) else []
        if (key := await front.pick(title, options + more)) != "m":
            return start + int(key) - 1 if key else None
    return None

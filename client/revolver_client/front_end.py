"""What the full screen and the line mode both offer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple, Protocol

from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words

if TYPE_CHECKING:  # the menu need not wait for these
    from revolver_client.game.narration import Sentence
    from revolver_client.game.replay import Replay
    from revolver_client.live.game import LiveGame
    from revolver_client.live.private_link import ShownLink


class Choice(NamedTuple):
    """One line of a menu. One with no key is only there to be read, and one with nothing is a gap."""

    key: str = ""
    label: str = ""
    bidi: Bidi | None = None  # shown this way whatever the setting
    state: str = ""  # how the thing stands; the line mode tells when this changes
    aside: str = ""  # what else there is to know
    is_urgent: bool = False
    cells: Sequence[str] = ()  # a row of a grid, shown in place of the aside where there are columns


def _nothing() -> None:
    pass


@dataclass
class Listing:
    """A menu that may change while it is on show. A key must keep its meaning meanwhile."""

    title: str = ""
    choices: Sequence[Choice] = ()
    note: str = ""
    code_question: str = ""  # if there is one, a table's code may be typed in place of a key
    on_change: Callable[[], None] = _nothing

    def change(self, choices: Sequence[Choice], note: str) -> None:
        if (choices, note) != (self.choices, self.note):
            self.choices, self.note = choices, note
            self.on_change()

    @contextmanager
    def followed(self, on_change: Callable[[], None]) -> Iterator[None]:
        self.on_change = on_change
        try:
            yield
        finally:
            self.on_change = _nothing


class TypedCode(str):
    """What the player typed at a listing that takes a code."""


class Keys:
    """Gives each thing of a listing a key for good: one of `first`, and then numbers from 10."""

    def __init__(self, first: str = "123456789") -> None:
        self._unused = chain(first, map(str, count(10)))
        self._given: dict[str, str] = {}

    def of(self, thing: str) -> str:
        if thing not in self._given:
            self._given[thing] = next(self._unused)
        return self._given[thing]

    def thing(self, key: str) -> str:
        """The thing that has that key, or an empty string."""
        return next((thing for thing, given in self._given.items() if given == key), "")


class FrontEnd(Protocol):
    """How a command talks to the player."""

    say: Words
    bidi: Bidi
    is_interactive: bool  # if not, nothing may be asked

    def tell(self, text: str) -> None:
        """Say what is going on, until something else is shown."""

    def show_waiting(self, text: str) -> None:
        """Keep this in sight at a table, where that is possible. It says what waits elsewhere."""

    def announce(self, text: str) -> None:
        """Ring the bell, and show any text at once, over whatever is on show."""

    async def show_link(self, link: "ShownLink") -> None:
        """With its QR code, until the player has done with it."""

    async def pick(self, title: str, choices: Sequence[Choice], note: str = "") -> str | None:
        """The chosen choice's key, or None for going back."""

    async def follow(self, listing: Listing) -> str | None:
        """The key chosen from a listing that may change, or a `TypedCode`, or None for going back."""

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None: ...

    async def play(self, game: "LiveGame", invitation: "Sequence[Sentence]") -> None: ...

    async def review(self, replay: "Replay") -> None: ...


async def confirm(front: FrontEnd, question: str) -> bool:
    answers = [Choice("n", front.say("key.no")), Choice("y", front.say("key.yes"))]
    return await front.pick(question, answers) == "y"


async def pick_from(front: FrontEnd, title: str, labels: Sequence[str]) -> int | None:
    """The place of the chosen label, in a list of any length."""
    for start in range(0, len(labels), 9):
        choices = [Choice(str(number), label) for number, label in enumerate(labels[start : start + 9], 1)]
        more = [Choice("m", front.say("menu.more"))] if start + 9 < len(labels) else []
        if (key := await front.pick(title, choices + more)) != "m":
            return start + int(key) - 1 if key else None
    return None

"""Questions and lists as lines."""

import asyncio
import getpass
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from revolver_client.bidi import Bidi
from revolver_client.folding import fold
from revolver_client.front import Option
from revolver_client.plain.lines import Keyboard, shown
from revolver_client.words import Words

if TYPE_CHECKING:
    from revolver_client.replay import Replay
    from revolver_client.sitting import Sitting


class Plain:
    def __init__(self, say: Words, bidi: Bidi) -> None:
        self.say, self.bidi = say, bidi
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty()
        self.keyboard = Keyboard()

    def tell(self, text: str) -> None:
        print(shown(text, self.bidi, self.say.rtl), flush=True)

    def tell_all(self, *texts: str) -> None:
        for text in texts:
            for line in text.split("\n"):
                self.tell(line)

    async def pick(self, title: str, options: Sequence[Option], note: str = "") -> str | None:
        self.tell_all(*filter(None, (note, title)))
        for key, label, bidi in options:
            print(f"{key}. {shown(label, bidi or self.bidi, self.say.rtl or bool(bidi))}", flush=True)
        while (line := await self.keyboard.read()) is not None:
            typed = fold(line).strip(" .\t")
            chosen = [o.key for o in options if o.key == typed] or [
                o.key for o in options if fold(o.label).startswith(typed)
            ]
            if typed and len(chosen) == 1:
                return chosen[0]
            if typed in ("q", "quit", "back", "ض"):
                break
            self.tell(self.say("menu.pick_one", keys=self.say.join((option.key for option in options), "or")))
        return None

    async def ask(self, question: str, default: str = "", is_secret: bool = False) -> str | None:
        self.tell(f"{question} [{default}]" if default else question)
        if is_secret:
            return _read_secret()
        line = await self.keyboard.read()
        return None if line is None else line.strip() or default

    async def play(self, sitting: "Sitting") -> None:
        from revolver_client.plain.game import PlainGame

        await PlainGame(self, sitting).run()

    async def review(self, replay: "Replay") -> None:
        from revolver_client.plain.replay import step_through

        await step_through(self, replay)


def _read_secret() -> str | None:
    """It blocks the loop, so for that long a signal must interrupt it, and let it turn the echo back on."""
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(stop, signal.default_int_handler) for stop in stops]
    try:
        return getpass.getpass("")
    except EOFError:
        return None
    except KeyboardInterrupt:
        raise asyncio.CancelledError from None
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)

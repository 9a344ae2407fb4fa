"""The console in the test's own process: a live game, its files and its full screen."""

from revolver_client.language.words import Words
from revolver_client.live.archive import Archive
from revolver_client.live.game import LiveGame
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_client.screen.game import GameScreen
from revolver_client.screen.widgets.window import Window
from revolver_client.terminal.escapes import Splitter
from revolver_client.terminal.keys import keys_in
from revolver_shared.address import Address
from tests.support.live import told_until
from tests.support.screens import painted

SINCE = "Since you left:"


class Console:
    """One run of the client."""

    async def sit(self, port, request, lang):
        say, self.archive = Words(lang), Archive()
        self.session = await Session.open(await Connection.dial(Address("127.0.0.1", port)), request)
        self.game = await LiveGame.begin(say, self.session, self.archive)
        self.screen = GameScreen(Window(say, "logical", is_ascii=False), self.game, (), pace=0)
        return self

    async def leave(self):
        is_clean = await self.session.close()
        self.game.catch_up()
        self.archive.close(has_heard_all=is_clean)
        return self.archive.farewell(self.game.say)

    async def until(self, condition):
        return await told_until(self.game, lambda _: condition(self.state))

    def press(self, keys):
        """The keys come in one burst, and then there is a pause."""
        splitter = Splitter()
        for key in keys_in([*splitter.feed(keys), *splitter.pause()]):
            self.screen.controls.press(key)

    @property
    def state(self):
        return self.game.state

    @property
    def log(self):
        return [sentence.text for sentence in self.state.log.sentences]

    @property
    def news(self):
        return self.log[self.log.index(SINCE) + 1 :] if SINCE in self.log else None

    @property
    def text(self):
        return "\n".join(self.canvas().lines)

    def canvas(self, size=(80, 24), is_ascii=False):
        return painted(self.screen.paint, size, self.game.say.lang, is_ascii)

"""Games in play across `kill -9` of the server and cut connections: is any action lost, or doubled?

Every seat is the real client, without its screen. Each notes what it chose, and what was acknowledged.
At the end a fresh server's history of each seat is compared with those notes.

python -m benchmarks.survival [--games 1000] [--kills 10]
"""

import argparse
import asyncio
import random
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.servers import allow_sockets, free_port, game_server
from revolver_client.language.words import Words
from revolver_client.live.game import LiveGame
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.wire.actions import Action
from revolver_shared.wire.requests import Join

THINKING_SECONDS = 1.0
BETWEEN_KILLS = 10.0


class Player:
    """Never attacks, so that every game stays in play to the end."""

    def __init__(self, session: Session, game: LiveGame, chance: random.Random) -> None:
        self.session, self._game, self._chance = session, game, chance
        self.chosen: list[Action] = []
        self.caught_in_flight = 0
        self.is_resting = False

    @property
    def acknowledged(self) -> int:
        return self._game.state.choices.number - 1

    async def play(self) -> None:
        state = self._game.state
        while True:
            peaceful = [a for a in state.legal if a.kind not in ("shoot", "detonate", "effect", "resign")]
            if peaceful:
                await asyncio.sleep(self._chance.uniform(0, 2 * THINKING_SECONDS))
            if peaceful and not self.is_resting:
                self.chosen.append(self._chance.choice(peaceful))
                self._game.act(self.chosen[-1])
            was_connected = state.requests.is_connected
            await self._game.next_change()
            self.caught_in_flight += bool(
                was_connected and not state.requests.is_connected and state.requests.action
            )

    async def stored(self, address: Address) -> list[tuple[str, str | None]]:
        state, connection = self._game.state, await Connection.dial(address, 30)
        await connection.ask({"type": "resume", "code": state.code, "token": state.table.token or ""})
        update = await connection.receive()
        connection.cut()
        assert update["type"] == "update"
        own = (e for e in update["events"] if e["seat"] == state.board.viewer and e["kind"] != "toss")
        return [(event["kind"], None if event["kind"] == "set_trap" else event.get("room")) for event in own]


async def sit_down(address: Address, chance: random.Random) -> list[Player]:
    host = await Session.open(await Connection.dial(address), {"type": "create", "name": "Ada"})
    join: Join = {"type": "join", "code": host.greeting["code"], "name": "Bo"}
    guest = await Session.open(await Connection.dial(address), join)
    return [Player(each, await LiveGame.begin(Words("en"), each), chance) for each in (host, guest)]


async def run(games: int, kills: int, data: Path) -> bool:
    address, chance, cuts = Address("127.0.0.1", free_port()), random.Random(0), 0
    with ExitStack() as server:
        server.enter_context(game_server(data, address.port))
        players = [player for _ in range(games) for player in await sit_down(address, chance)]
        playing = asyncio.gather(*(player.play() for player in players))
        for _ in range(kills):
            for _ in range(100):
                await asyncio.sleep(BETWEEN_KILLS / 100)
                in_flight = [player for player in players if len(player.chosen) > player.acknowledged]
                for victim in {chance.choice(players), chance.choice(in_flight or players)}:
                    victim.session.connection.cut()
                    cuts += 1
            server.close()
            await asyncio.to_thread(server.enter_context, game_server(data, address.port))
        for player in players:
            player.is_resting = True
        for _ in range(600):
            if playing.done() or all(len(player.chosen) == player.acknowledged for player in players):
                break
            await asyncio.sleep(0.1)
        if playing.done():
            playing.result()
        playing.cancel()
        await asyncio.gather(playing, *(player.session.close() for player in players), return_exceptions=True)
    with game_server(data, address.port):
        histories = [(player, await player.stored(address)) for player in players]
    lost = sum(
        stored[at : at + 1] != [action]
        for p, stored in histories
        for at, action in enumerate(p.chosen[: p.acknowledged])
    )
    doubled = sum(max(0, len(stored) - len(player.chosen)) for player, stored in histories)
    unanswered = sum(len(player.chosen) - player.acknowledged for player in players)
    print(f"{games} games, {kills} kills, {cuts} connections cut")
    print(f"{sum(player.acknowledged for player in players)} actions acknowledged")
    print(f"{sum(player.caught_in_flight for player in players)} breaks with an action in flight")
    print(f"{lost} lost, {doubled} doubled, {unanswered} never answered")
    return not (lost or doubled or unanswered)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=10)
    options = parser.parse_args()
    allow_sockets(4 * options.games + 100)
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        sys.exit(not asyncio.run(run(options.games, options.kills, Path(scratch))))

"""The players who are connected. Each one's games are read once, and then kept up to date in memory."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager

import msgspec

from revolver_server.game.summary import Summary
from revolver_server.store.lists import finishing_order
from revolver_server.store.players import StoredPlayer
from revolver_server.tables.dealer import Client
from revolver_server.tables.identity import Identity
from revolver_server.tables.registry import Registry
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.players import FinishedGames, GameEntry, Games, Player

LATEST_FINISHED = 20  # in a list
FINISHED_A_PAGE = 100
SECONDS_A_BYTE = 10e-9  # what a list costs the event loop


def identity_of(client: Client) -> Identity:
    if client.identity is None:
        raise Refused("no_player", "Say `hello` first.")
    return client.identity


def player_frame(identity: Identity) -> Player:
    frame: Player = {"type": "player", "id": identity.player, "name": identity.name}
    if not identity.is_admitted:
        frame["needs_password"] = True
    return frame


class GameList:
    """One player's games, and the connections that are told of them."""

    __slots__ = ("clients", "games", "has_older", "player")

    def __init__(self) -> None:
        self.clients: list[Client] = []
        self.player: StoredPlayer | None = None  # until the list has been read
        self.games: dict[str, Summary] = {}
        self.has_older = False

    def latest_finished(self) -> list[Summary]:
        finished = [game for game in self.games.values() if game.phase == "over"]
        return sorted(finished, key=finishing_order, reverse=True)

    def put(self, summary: Summary) -> bool:
        """Adds or replaces a game, and returns whether the list now reads otherwise."""
        before = self.games.get(summary.code)
        if summary == before:
            return False
        self.games[summary.code] = summary
        if summary.phase == "over":
            self.trim()
        return self.games.get(summary.code) != before

    def trim(self) -> None:
        self.games = {code: game for code, game in self.games.items() if not game.is_withdrawn}
        for game in self.latest_finished()[LATEST_FINISHED:]:
            self.has_older = True
            if game.offer_seat is None or game.rematch:
                del self.games[game.code]


class Roster:
    """Tells each connected player of their games, in step with the tables' own frames."""

    def __init__(self, registry: Registry) -> None:
        self.changing = asyncio.Lock()  # held by whoever changes players, devices or links
        self._registry, self._store = registry, registry.store
        self._lists: dict[str, GameList] = {}
        registry.on_change.append(self._note_change)
        registry.on_removal.append(self._note_removal)
        registry.on_rewrite.append(self._note_rewrite)

    @asynccontextmanager
    async def turn_of(self, client: Client) -> AsyncIterator[None]:
        """Takes the lock for a client. Only one at each address waits for it, so no crowd can hold it up."""
        async with client.allowance.signing, self.changing:
            yield

    def clients_of(self, player: str) -> list[Client]:
        return list(self._lists[player].clients) if player in self._lists else []

    def games_of(self, player: str) -> list[Summary]:
        return list(self._lists[player].games.values()) if player in self._lists else []

    def add(self, client: Client, identity: Identity) -> None:
        if client.identity and client.identity.device != identity.device:
            client.leave()
        self.remove(client)
        client.identity = identity
        self._lists.setdefault(identity.player, GameList()).clients.append(client)

    def remove(self, client: Client) -> None:
        if identity := client.identity:
            client.identity = None
            self._lists[identity.player].clients.remove(client)
            if not self._lists[identity.player].clients:
                del self._lists[identity.player]

    async def greet(self, client: Client) -> None:
        identity = identity_of(client)
        client.socket.push(player_frame(identity))
        if self._lists[identity.player].player:
            self._tell(self._lists[identity.player], [client])
        else:
            await self.reread(identity.player)

    async def reread(self, player: str) -> None:
        """Reads a connected player's list from the disk, and tells them. Tables in memory know better."""
        if not (listed := self._lists.get(player)):
            return
        stored, games, has_older = await asyncio.to_thread(self._read, player)
        dealers = self._registry.dealers
        codes = dict.fromkeys([*games, *(code for code in listed.games if code in dealers)])
        listed.games = {code: dealers[code].summary() if code in dealers else games[code] for code in codes}
        listed.player, listed.has_older = stored, has_older
        listed.trim()
        self._tell(listed, listed.clients)

    def who_meet(self, player: str) -> list[str]:
        """The connected players in whose lists that one appears, and that one too."""
        return [
            each
            for each, listed in self._lists.items()
            if each == player or any(game.seats_of(player) for game in listed.games.values())
        ]

    def retell(self, player: str) -> None:
        if listed := self._lists.get(player):
            self._tell(listed, listed.clients)

    async def finished_games(self, client: Client, before: str | None) -> FinishedGames:
        player = identity_of(client).player
        last = await self._registry.summary(before) if before else None
        if last and not last.seats_of(player):
            raise Refused("no_such_game", "None of your games has that code.")
        page = await asyncio.to_thread(self._store.lists.finished, player, FINISHED_A_PAGE, last)
        frame: FinishedGames = {"type": "finished_games", "finished": self._entries(player, page.games)}
        if page.has_more:
            frame["more"] = page.games[-1].code
        return frame

    def _note_change(self, summary: Summary) -> None:
        for player in {summary.player0, summary.player1, summary.invited}:
            if player and (listed := self._lists.get(player)) and listed.put(summary):
                self._tell(listed, listed.clients)

    def _note_removal(self, codes: Collection[str]) -> None:
        for listed in self._lists.values():
            kept = {
                code: game._replace(rematch=None, offer_seat=None) if game.rematch in codes else game
                for code, game in listed.games.items()
                if code not in codes
            }
            if kept != listed.games:
                listed.games = kept
                self._tell(listed, listed.clients)

    async def _note_rewrite(self, players: Collection[str]) -> None:
        for player in players:
            await self.reread(player)

    def _read(self, player: str) -> tuple[StoredPlayer | None, dict[str, Summary], bool]:
        lists = self._store.lists
        waiting, finished = lists.waiting_on(player), lists.finished(player, LATEST_FINISHED)
        games = {game.code: game for game in (*waiting, *finished.games)}
        return self._store.players.player(player), games, finished.has_more

    def _tell(self, listed: GameList, clients: Iterable[Client]) -> None:
        if not (player := listed.player):
            return
        unfinished = [game for game in listed.games.values() if game.phase != "over"]
        finished = listed.latest_finished()
        frame: Games = {
            "type": "games",
            "unfinished": self._entries(player.id, sorted(unfinished, key=lambda game: -game.id)),
            "finished": self._entries(player.id, finished),
            "devices": player.devices,
        }
        if listed.has_older and finished:
            frame["more"] = finished[:LATEST_FINISHED][-1].code
        if player.linked_at:
            frame["linked_at"] = player.linked_at
        if player.operator_linked_at:
            frame["operator_linked_at"] = player.operator_linked_at
        for client in clients:
            if self._store.alerts.is_on:
                frame["alerts"] = identity_of(client).has_alerts
            text = msgspec.json.encode(frame)
            client.allowance.loop_time.borrow(len(text) * SECONDS_A_BYTE)
            client.socket.push(text)

    def _entries(self, player: str, games: Iterable[Summary]) -> list[GameEntry]:
        uptime = self._store.now().uptime
        return [game.entry(seat, uptime) for game in games for seat in game.seats_of(player)]

"""Keeps the record true to what a server says of the player's games, wherever they were played."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from revolver_client.files.finished_games import finished_games
from revolver_client.files.replay_names import has_replay
from revolver_client.files.replays import save_record, undo_ending
from revolver_client.net.connection import Connection, Shape, refusal_code
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import RecordFrame
from revolver_shared.wire.players import FinishedGames, GameEntry
from revolver_shared.wire.requests import AskRecord, Request

RATE_WAITS = (0.2, 0.5, 1.0)  # seconds, after a server has found us too quick


async def older_games(connection: Connection) -> list[GameEntry]:
    """The player's finished games that the pushed list leaves out."""
    older, before = list[GameEntry](), connection.games.get("more") if connection.games else None
    while before:
        page = await ask_patiently(connection, FinishedGames, {"type": "finished_games", "before": before})
        older, before = [*older, *page["finished"]], page.get("more")
    return older


def missing_from_record(entries: Iterable[GameEntry]) -> list[GameEntry]:
    """The games with a result that the record lacks, or has otherwise."""
    results = [entry for entry in entries if _has_result(entry)]
    games = finished_games() if results else []
    recorded = {
        (game.code, game.summary.seat, game.summary.winner, game.summary.names[1 - game.summary.seat])
        for game in games
        if game.summary.seat is not None
    }
    return [
        each
        for each in results
        if (each["code"], each["seat"], each["winner"], each["opponent"]) not in recorded
    ]


async def fetch_replay(connection: Connection, entry: GameEntry, token: str = "") -> bool:
    """False if it was refused, or could not be saved. It is then tried at the next contact."""
    request: AskRecord = {"type": "record", "code": entry["code"]}
    try:
        frame = await ask_patiently(
            connection, RecordFrame, {**request, "token": token} if token else request
        )
    except Failure as failure:
        if not refusal_code(failure):
            raise
        return False
    with suppress(Failure):
        save_record(frame["record"], entry["code"], entry["seat"])
        return True
    return False


def undo_if_going_on(entry: GameEntry) -> None:
    """The server has gone back to before an ending that is in the record."""
    if entry["phase"] != "over" and has_replay(entry["code"]):
        undo_ending(entry["code"], *filter(None, [entry["opponent"]]))


async def ask_patiently(connection: Connection, shape: type[Shape], request: Request) -> Shape:
    for wait in RATE_WAITS:
        try:
            return await connection.ask_for(shape, request)
        except Failure as failure:
            if refusal_code(failure) != "rate_limited":
                raise
        await asyncio.sleep(wait)
    return await connection.ask_for(shape, request)


def _has_result(entry: GameEntry) -> bool:
    is_played_out = entry["phase"] == "over" and entry.get("ending") != "called_off"
    return is_played_out and entry["opponent"] is not None and "lesson" not in entry

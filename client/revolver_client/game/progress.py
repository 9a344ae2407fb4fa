"""Suggests another level of the computer, from the replays of the latest games against it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from revolver_client.files.home import replays_folder
from revolver_client.files.replays import load_record
from revolver_client.language.words import Words
from revolver_shared.failure import Failure
from revolver_shared.levels import STRENGTH_OF, STRENGTHS
from revolver_shared.record import Record

IN_A_ROW = 3
MOST_FILES = 20  # that are opened in search of them


def suggestion(say: Words, just_played: tuple[str, Record] | None = None) -> str | None:
    """`just_played` is the code and the record of a game whose replay may not be saved yet."""
    latest = list(islice(_results(just_played), IN_A_ROW))
    if len(latest) < IN_A_ROW or len(set(latest)) > 1:
        return None
    strength, has_won = latest[0]
    other = strength + (1 if has_won else -1)
    return say("level.up" if has_won else "level.down", level=other) if other in STRENGTHS else None


def _results(just_played: tuple[str, Record] | None) -> Iterator[tuple[int, bool]]:
    """The computer's strength and whether the player won, newest first."""
    for record in _records(just_played):
        is_own = record.get("seat", 0) is not None  # rather than watched
        if (level := record.get("computer")) and record["winner"] is not None and is_own:
            yield record.get("strength") or STRENGTH_OF[level], record["winner"] == 0


def _records(just_played: tuple[str, Record] | None) -> Iterator[Record]:
    if just_played:
        yield just_played[1]
    with suppress(OSError):
        newest_first = sorted(replays_folder().glob("*.json"), key=lambda file: -file.stat().st_mtime)
        for file in newest_first[:MOST_FILES]:
            if not (just_played and file.stem.endswith(just_played[0])):
                with suppress(Failure):
                    yield load_record(file)

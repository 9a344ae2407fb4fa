"""The released sample of a replay, to be varied."""

import time
from pathlib import Path

from revolver_client.files.replays import load_record

SAMPLE = Path(__file__).parents[1] / "formats/v1/replay.json"  # Ada beats Bo, in 3 turns
NOON = int(time.mktime((2026, 3, 1, 12, 0, 0, 0, 0, -1)))


def record(second="Bo", **fields):
    saved = load_record(SAMPLE)
    saved["steps"][-1]["decks"][1]["name"] = second
    return {**saved, **fields}

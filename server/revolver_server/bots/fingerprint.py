"""Recognises the mansion that the engine was trained for."""

import hashlib
import json
from dataclasses import astuple

from revolver_shared.wire.mansion import Mansion

TRAINED_FOR = "6752c70c2619d6eb"


def fingerprint(mansion: Mansion) -> str:
    """A hash of all that affects play. Display names, and the order of any list, do not count."""
    rooms = {
        room.id: (room.floor, sorted(room.move), sorted(room.shoot), room.effect) for room in mansion.rooms
    }
    effects = {kind: astuple(effect) for kind, effect in mansion.effects.items()}
    return hashlib.sha256(json.dumps([rooms, effects], sort_keys=True).encode()).hexdigest()[:16]

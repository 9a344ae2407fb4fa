"""All that a finished game tells its player: the review, the near misses and their tells."""

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_shared.wire.tells import Tells


def afterthoughts(replay: Replay, tells: Tells | None = None) -> list[str]:
    """Nothing is said of tells until there is a habit to name."""
    told = habits(replay.narrator(), tells)
    about = [replay.say("tells.about", games=tells["games"])] if tells and told else []
    return [*replay.review.told(), *replay.near_misses(), *about, *told]


def habits(narrator: Narrator, tells: Tells | None) -> list[str]:
    return [
        narrator.say(
            f"tells.{tell['kind']}",
            room=narrator.room(tell["room"]),
            cue=narrator.room(tell.get("cue")),
            times=tell["times"],
            out_of=tell["out_of"],
        )
        for tell in (tells["tells"] if tells else ())
    ]

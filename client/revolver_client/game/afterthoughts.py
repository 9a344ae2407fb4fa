"""All that a finished game tells its player: the review, the near misses and their tells."""

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_shared.wire.tells import Tells


def afterthoughts(replay: Replay, tells: Tells | None = None) -> list[str]:
    return [*replay.review.told(), *replay.near_misses(), *tells_told(replay.narrator(), tells)]


def tells_told(narrator: Narrator, tells: Tells | None) -> list[str]:
    """The habits, after a line on where they were seen. Nothing is said until there is one to name."""
    told = habits(narrator, tells)
    return [narrator.say("tells.about", games=tells["games"]), *told] if tells and told else []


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

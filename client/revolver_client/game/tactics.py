"""The page of tactics in the rules."""

from revolver_client.language.words import Words

TOPICS = ("intro", "start", "hide", "echo", "second_wind", "shoot", "answer", "vary")


def tactics(say: Words) -> list[str]:
    return [say(f"tactics.{topic}") for topic in TOPICS]

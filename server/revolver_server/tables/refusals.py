"""The refusals that several parts of the server give."""

from revolver_shared.wire.errors import Refused


def not_seated() -> Refused:
    return Refused("not_seated", "Take a seat first.")


def no_such_game() -> Refused:
    return Refused("no_such_game", "No game has that code.")


def bad_token() -> Refused:
    return Refused("bad_token", "That token belongs to no seat of this game.")

"""The ways in which a server refuses a request."""

from typing import Literal

from revolver_shared.wire.messages import Error

ErrorCode = Literal[
    "bad_message", "not_seated", "illegal_action", "stale", "no_such_game", "game_full", "bad_token",
    "wrong_password", "rate_limited", "server_full", "unavailable", "name_taken", "unknown_key", "bad_link",
    "no_player", "no_such_player",
]  # fmt: skip

# Why an action is illegal. Clients word these; the sentences are for people who read raw frames.
REASONS = {
    "no_opponent": "Nobody has taken the other seat yet.",
    "game_over": "The game is over.",
    "game_not_over": "The game is not over yet.",
    "start_first": "Both players must choose a starting room first.",
    "already_started": "You have already chosen your starting room.",
    "not_your_turn": "It is not your turn.",
    "answer_owed": "You must answer first.",
    "retreat_owed": "You must retreat first.",
    "opponent_owes": "Your opponent must answer or retreat first.",
    "nothing_owed": "You owe no such answer or retreat.",
    "no_energy": "You do not have the energy for that.",
    "needs_room": "That action needs a room.",
    "needless_room": "That action takes no room.",
    "no_such_room": "The mansion has no such room.",
    "no_door": "Your room has no door to that room.",
    "no_line_of_fire": "You cannot shoot into that room from yours.",
    "flooded": "That room is flooded.",
    "too_many_traps": "You already have two traps out.",
    "already_trapped": "You already have a trap in this room.",
    "no_traps": "You have no trap out.",
    "no_trap_there": "You have no trap in that room.",
    "no_effect": "Your room has no effect.",
    "not_first_action": "Second wind must be the first action of your turn.",
    "already_echoed": "The echo works once a turn.",
    "charge_already_set": "You already have a charge set.",
    "charge_own_room": "The charge goes in a room other than your own.",
    "not_in_lesson": "This game follows the lesson.",
    "too_late_to_call_off": "Both players have ended a turn, or a hit has landed.",
    "time_remains": "Your opponent has not run out of time.",
    "already_challenged": "There is a challenge between you already.",
    "nothing_to_decline": "No challenge or offer of a rematch is waiting there.",
    "no_hints": "Hints are for games against the computer.",
}


class Refused(Exception):
    """A request that changed nothing, and is answered with an `error` frame."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.frame: Error = {"type": "error", "code": code, "message": message}


class Illegal(Refused):
    """An action, or a request about the game, that the rules do not allow now."""

    def __init__(self, reason: str) -> None:
        super().__init__("illegal_action", REASONS[reason])
        self.reason = self.frame["reason"] = reason

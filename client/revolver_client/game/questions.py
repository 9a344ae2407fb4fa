"""What a player is asked before a step that cannot be taken back."""

from typing import Literal

from revolver_client.game.state import GameState

Step = Literal["quit", "resign", "call_off", "withdraw", "hint"]


def question(state: GameState, step: Step) -> str:
    timed = "days.confirm_quit" if state.board.days else "confirm.quit_timed"
    keys = {
        "quit": timed if state.can_lose_by_leaving else "confirm.quit",
        "resign": "confirm.resign",
        "call_off": "call_off.confirm",
        "withdraw": "withdraw.confirm",
        "hint": "confirm.hint",
    }
    return state.say(keys[step])

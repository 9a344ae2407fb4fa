"""What is wrong with the player's own files. None of them is passed over in silence."""

from revolver_client.files import muted, saved_players, saved_seats
from revolver_client.files.home import set_aside_files
from revolver_client.files.preferences import Preferences
from revolver_shared.failure import Failure


def file_problems(preferences: Preferences) -> list[Failure]:
    settings = filter(None, [preferences.problem])
    return [
        *settings,
        *saved_seats.problems(),
        *saved_players.problems(),
        *muted.problems(),
        *set_aside_files(),
    ]

"""Colours and marks. Every colour has a mark or a word beside it, so that none is needed."""

from revolver_client.game.narration import Tone

NIGHT = "grey85 on grey3"  # under everything, so that the colours read on a light terminal too
WALL = "grey50"
FAINT = "grey58"
TITLE = "bold"
BLOOD = "bold red1"
LAMP = "bold gold1"
WATER = "bold deep_sky_blue1"
YOURS = "bold aquamarine1"
THEIRS = "bold indian_red1"
CALL = "bold reverse gold1"
ALARM = "bold reverse red1"
FLASH = "bold reverse"

SUSPECT, SIGHTS, TRAP, CHARGE, FLOOD = "?", "+", "▲", "*", "~~"
FIGURES = ("@", "&")  # the viewer or the first seat, and the other

TONES: dict[Tone, str] = {
    "own": "",
    "other": "light_pink3",
    "miss": "bold",
    "hit": LAMP,
    "hurt": BLOOD,
    "chat": "italic sky_blue1",
    "note": "bold",
    "warning": "gold1",
    "command": YOURS,
}

"""Colours and marks. Every colour has a mark or a word beside it, so that none is needed.

The colours are among the 256 that terminals agree on.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_client.game.narration import Tone

NIGHT = "grey85 on grey3"  # under everything, so that the colours read on a light terminal too
BLACK = "on grey3"
RULE = "grey50"
FAINT = "grey58"
TITLE = "bold"
BLOOD = "bold red1"
LAMP = "bold gold1"
WATER = "bold deep_sky_blue1"
YOURS = "bold aquamarine1"
THEIRS = "bold indian_red1"
CALL = "bold reverse gold1"
CURSOR = f"{CALL} underline"  # without colour, a room that is filled is reversed too
ALARM = "bold reverse red3 on grey100"
FLASH = "bold reverse"

# Out of doors.
SKY = "light_steel_blue on navy_blue"
MOON = "bold light_goldenrod1 on navy_blue"
ROOF, SOLID_ROOF = "grey35 on navy_blue", "grey35 on grey35"
LIT_WINDOW, DARK_WINDOW = "gold1 on grey35", "grey11 on grey35"
LAWN = "dark_green on navy_blue"
EARTH = "tan on grey15"
FACADE = "grey42 on grey15"
GRASS = "dark_green"

# Indoors.
WALL = "grey50 on grey19"
WINDOW = "grey50 on navy_blue"
STAIRS = "tan on grey7"
DARK = "on grey7"
LAMPLIGHT = "cornsilk1 on orange4"
STRUCK = "bold reverse grey89"
FLOODED = "bold deep_sky_blue1 on deep_sky_blue4"
EFFECT = "grey66"
LIT_SHADE = "color(52)"
FURNITURE, SHADED_FURNITURE, LIT_FURNITURE = "grey35", "grey50", "light_goldenrod3"
SOLID = ("dark_cyan", "indian_red1")  # of each figure: where it must be, and its graph
SHADE = ("turquoise4 on color(23)", "light_pink4 on color(52)")  # where it could be
CARD = "on grey11"
CARD_EDGE = "light_goldenrod3"

COULD_BE, MUST_BE = "░", "█"
SUSPECT, SIGHTS, TRAP, CHARGE, FLOOD, PASSAGE = "?", "+", "▲", "*", "~~", "→"
MAYBE_TRAP, SURE_TRAP = "△", "▲!"  # of another player, by the notebook
FOOTPRINTS = ("•", "×")  # of each figure, in a door
FIGURES = ("@", "&")  # the viewer or the first seat, and the other

TONES: "dict[Tone, str]" = {
    "own": "",
    "other": "light_pink3",
    "miss": "bold",
    "hit": LAMP,
    "hurt": BLOOD,
    "chat": "sky_blue1",
    "note": "bold",
    "warning": "gold1",
    "command": YOURS,
    "since": LAMP,
}

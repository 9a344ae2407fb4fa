"""A sign of each standard room's use. Other rooms are bare."""

from collections.abc import Sequence

WINDOW = ("╭─┬─╮", "└─┴─┘")
WIDEST_FURNITURE = 16  # of those that stand as high as a window

# Each room's pictures, largest first.
_PICTURES: dict[str, Sequence[Sequence[str]]] = {
    "bedroom": (
        ("╥           ╥", "║▄▄▂▂▂▂▂▂▂▂▂║", "╟───────────╢"),
        ("╥▄▄▂▂▂▂▂▂▂╥", "╟─────────╢"),
        ("╟▄▂▂▂▂▂╢",),
        ("╟▄▂╢",),
    ),
    "hall": (
        ("╭─╮            ", "╰┬╯ ╭───┬───╮  ", " ┴  ╞═══╧═══╡  "),
        ("╭╮ ╭──┬──╮", "╨╨ ╞══╧══╡"),
        ("╞═══╡ ╥",),
        ("╞═╡",),
    ),
    "library": (
        ("╓╥┬╥╥┬─╥┬╥╖", "╟╫┼╨╫┼╥╫┴╫╢", "╙╨┴─╨┴╨╨─╨╜"),
        ("╓╥┬╥╥┬╥┬╖", "╙╨┴╨╨┴╨┴╜"),
        ("║│║║│║│║",),
        ("║│║",),
    ),
    "balcony": (("╥┬┬┬┬┬╥┬┬┬┬┬╥┬┬┬┬┬╥┬┬┬┬┬╥",), ("╥┬┬┬┬┬╥┬┬┬┬┬╥",), ("╥┬┬┬┬┬╥",)),
    "kitchen": (
        ("    ║        ", "╒▄▄═╩═▄╕ ╭──╮", "│ ▄▄▄▄ │ ╰──╯"),
        ("╒▄▄══▄╕ ╭╮", "│ ▄▄▄ │ ╰╯"),
        ("╒▄═▄╕",),
    ),
    "dining_room": (
        ("      ╷╷╷      ", "│ ╤═══╧╧╧═══╤ │", "├┐│         │┌┤"),
        ("│ ╤═══╧═══╤ │", "├┐│       │┌┤"),
        ("├┐╤═╤┌┤",),
    ),
    "foyer": (
        ("╭─╮  ╭───┬───╮", "│○│  │   │   │", "│││  │  ·│·  │", "╘═╛  │   │   │"),
        ("╭──┬──╮", "│ ·│· │", "│  │  │"),
        ("╭─┬─╮", "│ │ │"),
    ),
    "basement": (
        ("╭──╮╭──╮ ┌───┐", "╞══╡╞══╡ │ ╳ │", "╰──╯╰──╯ └───┘"),
        ("╭──╮╭──╮ ┌─┐", "╞══╡╞══╡ └─┘"),
        ("╞═╡╞═╡ ▄▆▄",),
    ),
}


def furniture(room: str, width: int, height: int) -> Sequence[str]:
    """The lines of the room's largest picture that fits, if any does."""
    fitting = (each for each in _PICTURES.get(room, ()) if len(each) <= height and len(each[0]) <= width)
    return next(fitting, ())

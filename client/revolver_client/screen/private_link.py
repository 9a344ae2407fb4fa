"""A private link and its QR code, on a screen of their own that nobody takes for the invitation."""

from functools import partial

from rich.cells import chop_cells

from revolver_client.language.words import Words
from revolver_client.live.private_link import ShownLink
from revolver_client.screen.parts.invitation import QR_STYLE
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Canvas, Span, flow
from revolver_client.screen.widgets.hotkeys import hotkeys
from revolver_client.screen.widgets.window import Window
from revolver_shared.qr import qr_blocks

NARROWEST_TEXT = 28
WIDEST_TEXT = 60


async def show_private_link(window: Window, link: ShownLink) -> None:
    """Shows it until any key is pressed."""
    await window.key(partial(paint, window.say, link, qr_blocks(link.url)))


def paint(say: Words, link: ShownLink, qr: list[str], canvas: Canvas) -> None:
    """The link lies at the foot from edge to edge, so that nothing else is copied with it."""
    url = chop_cells(link.url, max(2, canvas.width))
    bottom, notes, x = canvas.height - len(url), list(link.notes), 1
    if not canvas.is_ascii:
        if len(qr) <= bottom and len(qr[0]) + NARROWEST_TEXT < canvas.width:
            for y, row in enumerate(qr):
                canvas.draw(0, y, row, QR_STYLE)
            x += len(qr[0])
        else:
            notes.append(notes[0]._replace(text=say("private_link.too_small"), tone="note"))
    width = max(4, min(canvas.width - x - 1, WIDEST_TEXT))
    canvas.band(x, 0, width, link.title, theme.ALARM)
    y = 2
    for note in notes:
        rows = flow([Span(note.text, "" if note.tone == "note" else theme.TONES[note.tone])], width)
        canvas.rows(x, y, width, rows[: max(0, bottom - 1 - y)])
        y += len(rows) + (note is notes[0] or note.tone == "command")
    canvas.row(x, min(y + 1, bottom - 1), width, hotkeys(("Esc", say("key.hide"))))
    top = min(max(y + 3, len(qr) + 1), bottom)
    for y, row in enumerate(url, top):
        canvas.label(0, y, row, theme.TONES["command"])

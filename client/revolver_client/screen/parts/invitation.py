"""A host's invitation, beside the QR code of its link where there is room for that."""

from collections.abc import Sequence
from functools import lru_cache

from revolver_client.game.narration import Sentence
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Canvas, Span, flow, width_of
from revolver_shared.qr import qr_blocks

QR_STYLE = "grey100 on grey0"
NARROWEST_TEXT = 40

_qr_blocks = lru_cache(maxsize=1)(qr_blocks)


def paint_invitation(canvas: Canvas, x: int, width: int, bottom: int, invitation: Sequence[Sentence]) -> int:
    """Returns the first free row."""
    link = next((line.text for line in invitation if line.tone == "command" and "/#" in line.text), None)
    qr = _qr_blocks(link) if link and not canvas.is_ascii else []
    if not qr or len(qr) >= bottom or len(qr[0]) + NARROWEST_TEXT > width:
        return _paint_lines(canvas, x, width, bottom, invitation)
    top = min(2, bottom - len(qr))
    for y, row in enumerate(qr, top):
        canvas.draw(x, y, row, QR_STYLE)
    taken = len(qr[0]) + 1
    return max(top + len(qr), _paint_lines(canvas, x + taken, width - taken, bottom, invitation))


def _paint_lines(canvas: Canvas, x: int, width: int, bottom: int, lines: Sequence[Sentence]) -> int:
    """A command is to be copied, so it reads from the left in any language."""
    rows = [
        flow([Span(line.text, "" if line.tone == "note" else theme.TONES[line.tone])], width)
        for line in lines
    ]
    is_roomy = 2 + sum(map(len, rows)) + sum(line.tone == "command" for line in lines) <= bottom + 1
    y = 2
    for line, its_rows in zip(lines, rows, strict=True):
        is_command = line.tone == "command"
        indent = min(2, max(0, width - width_of(line.text)))
        for row in its_rows:
            if y < bottom and is_command:
                canvas.label(x + indent, y, *row[0])
            elif y < bottom:
                canvas.row(x, y, width, row)
            y += 1
        y += is_command and is_roomy
    return y + 1

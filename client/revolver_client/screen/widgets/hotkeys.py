"""Keys and what they do, as they are offered at the foot of a screen."""

from collections.abc import Sequence

from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, row_width


def hotkeys(*pairs: tuple[str, str], is_open: bool = True) -> Row:
    """Two spans for each key. One that cannot be used now loses its brackets as well as its colour."""
    styles = (theme.LAMP, "") if is_open else (theme.RULE, theme.RULE)
    return [
        span
        for key, label in pairs
        for span in (Span(f"[{key}]" if is_open else f" {key} ", styles[0]), Span(label, styles[1]))
    ]


def packed(lines: Sequence[Row], width: int) -> list[Row]:
    """Keys that do not fit on their line go on to the next. They stand apart where there is room."""
    rows: list[Row] = []
    waiting: Row = []
    for line in lines:
        waiting = _fill_row(rows, waiting + line, width)
    while waiting:
        waiting = _fill_row(rows, waiting, width)
    return rows


def _fill_row(rows: list[Row], keys: Row, width: int) -> Row:
    """Returns the keys that are left over."""
    pairs = [keys[at : at + 2] for at in range(0, len(keys), 2)]
    spacer = [Span("")] * (row_width(keys) + len(pairs) <= width)
    row: Row = []
    while pairs and not (row and row_width(row + pairs[0]) > width):
        row += pairs.pop(0) + spacer
    rows.append(row)
    return [span for pair in pairs for span in pair]

"""A menu under the game's name. It scrolls, and it may change while it is on show."""

from collections.abc import Sequence

from revolver_client.front_end import Choice, Listing, TypedCode
from revolver_client.screen import dialogs
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Canvas, Span, width_of
from revolver_client.screen.widgets.window import Window

WIDE = 78  # for a menu with columns
KEY_WIDTH, GAP = 4, 2
CELL = 5  # a column of a grid
LEAST_LABEL = 16  # a longer one gives way to what stands beside it


class Menu:
    """The cursor holds on to a key, not to a place, so it stays with its choice wherever that goes."""

    def __init__(self, window: Window, listing: Listing) -> None:
        self._window, self._listing = window, listing
        self._cursor = next(iter(self._keys), "")
        self._top = 0  # the first choice in sight

    @property
    def _keys(self) -> list[str]:
        return [choice.key for choice in self._listing.choices if choice.key]

    async def pick(self) -> str | None:
        window, question = self._window, self._listing.code_question
        with self._listing.followed(window.redraw):
            while True:
                key = await window.key(self._paint)
                if key.name in self._keys:
                    return key.name
                if key.name == "enter" and self._cursor in self._keys:
                    return self._cursor
                if key.name in ("escape", "q"):
                    return None
                if not (question and key.text.strip()):
                    self._move(key.name)
                elif code := await dialogs.ask(window, question, begun=key.text):
                    return TypedCode(code)

    def _move(self, name: str) -> None:
        keys = self._keys
        steps = {**dialogs.SCROLLS, "home": -len(keys), "end": len(keys)}
        if step := steps.get(name):
            at = keys.index(self._cursor) + step if self._cursor in keys else 0
            self._cursor = keys[at % len(keys) if abs(step) == 1 else max(0, min(at, len(keys) - 1))]

    def _paint(self, canvas: Canvas) -> None:
        listing, choices, say = self._listing, self._listing.choices, self._window.say
        has_columns = listing.code_question or any(choice.state for choice in choices)
        widest = WIDE if has_columns else dialogs.USUAL_WIDTH
        spans = Span(listing.note, "gold1"), Span(listing.title, theme.TITLE)
        heading = dialogs.paragraphs(canvas, *spans, widest=widest)
        shown = self._in_sight(max(1, canvas.height - len(heading) - 2))
        x, y, width = dialogs.paint_title(canvas, self._window, heading, len(shown) + 2, widest)
        for place, choice in enumerate(shown):
            columns = _columns(_block_round(choices, self._top + place), width)
            self._paint_choice(canvas, (x, y + place, width), choice, columns)
        foot = [Span(say("menu.keys"), theme.FAINT)]
        if len(shown) < len(choices):
            where = say("menu.scrolled", first=self._top + 1, last=self._top + len(shown), count=len(choices))
            foot.append(Span(where, theme.LAMP))
        canvas.row(x, y + len(shown) + 1, width, foot, GAP)

    def _in_sight(self, height: int) -> Sequence[Choice]:
        choices = self._listing.choices
        if self._cursor in self._keys:
            at = [choice.key for choice in choices].index(self._cursor)
            is_first = self._cursor == self._keys[0]  # what is only there to be read may lie above it
            self._top = max(0 if is_first else min(self._top, at), at - height + 1)
        self._top = max(0, min(self._top, len(choices) - height))
        return choices[self._top : self._top + height]

    def _paint_choice(
        self, canvas: Canvas, line: tuple[int, int, int], choice: Choice, columns: tuple[int, int]
    ) -> None:
        x, y, width = line

        def cell(start: int, end: int, text: str, style: str) -> None:
            if (end := min(end, width)) > start:
                canvas.row(x + (width - end if canvas.rtl else start), y, end - start, [Span(text, style)])

        is_at_cursor = choice.key == self._cursor
        mark = f"[{choice.key.upper() if len(choice.key) == 1 else '→' if is_at_cursor else ' '}]"
        mark_style = theme.CALL if is_at_cursor else theme.LAMP
        if choice.bidi:
            canvas.label(x + canvas.label(x, y, mark, mark_style) + 1, y, choice.label, "", choice.bidi)
        elif not (choice.key or choice.state):
            cell(0, width, choice.label, theme.TITLE)
        else:
            state_at, aside_at = columns
            cell(0, KEY_WIDTH, mark if choice.key else "", mark_style)
            label_end = state_at - GAP if choice.state else width
            cell(KEY_WIDTH, label_end, choice.label, "bold" if is_at_cursor else "")
            cell(state_at, aside_at - GAP, choice.state, theme.YOURS if choice.is_urgent else "")
            cell(aside_at, width, "" if choice.cells else choice.aside, theme.FAINT)
            for start, text in zip(range(aside_at, width - CELL + 2, CELL), choice.cells, strict=False):
                cell(start, start + CELL - 1, text, theme.YOURS if choice.is_urgent else "")


def _block_round(choices: Sequence[Choice], at: int) -> Sequence[Choice]:
    """The neighbours that have a state too, and so share their columns."""
    first = last = at
    while first and choices[first - 1].state:
        first -= 1
    while last + 1 < len(choices) and choices[last + 1].state:
        last += 1
    return choices[first : last + 1]


def _columns(block: Sequence[Choice], width: int) -> tuple[int, int]:
    """Where the state and the aside begin."""
    label = max(width_of(choice.label) for choice in block)
    state = max(width_of(choice.state) for choice in block)
    aside = max(
        CELL * len(each.cells) + 1 if each.cells else width_of(each.aside) + GAP * bool(each.aside)
        for each in block
    )
    state_at = KEY_WIDTH + min(label, max(LEAST_LABEL, width - KEY_WIDTH - GAP - state - aside)) + GAP
    return state_at, state_at + state + GAP

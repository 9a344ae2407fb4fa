"""The rules, the cards, the keys and the tactics, a key away in every game."""

from revolver_client.game.narration import Narrator
from revolver_client.game.state import GameState
from revolver_client.game.tactics import tactics
from revolver_client.language.words import Words
from revolver_client.screen.dialogs import read_pages
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span
from revolver_client.screen.widgets.window import Window

RULES, CARDS, KEYS = range(3)
INDENT = Span("\u00a0")


async def open_manual(window: Window, narrator: Narrator, page: int, state: GameState | None = None) -> None:
    """Shows it until it is closed. In a live game, the table's terms stand over the cards."""
    say = window.say
    cards: list[Row] = [[Span(text, theme.FAINT)] for text in (state.terms() if state else ())]
    for room in narrator.mansion.rooms:
        title, move, shoot, effect = narrator.card(room)
        cards += [[Span(title, theme.LAMP), Span(move)], [INDENT, Span(shoot)]]
        if state and room.id in state.table.differences["changed"]:
            cards[-2].insert(1, Span(say("terms.changed_card"), theme.TONES["warning"]))
        if room.effect:
            cards.append([INDENT, Span(effect, theme.YOURS)])
    pages = [
        (say("help.rules_title"), _paragraphs(say("help.rules"))),
        (say("help.cards_title"), cards),
        (say("manual.keys_title"), _paragraphs(say("manual.keys"))),
        (say("tactics.title"), _tactics(say)),
    ]
    await read_pages(window, pages, page)


def _tactics(say: Words) -> list[Row]:
    intro, *advice = tactics(say)
    return [[Span(intro, theme.FAINT)], *([Span("·", theme.LAMP), Span(text)] for text in advice)]


def _paragraphs(text: str) -> list[Row]:
    parts = (line.partition(": ") for line in text.split("\n"))
    return [[Span(head + ":", theme.LAMP), Span(rest)] if rest else [Span(head)] for head, _, rest in parts]

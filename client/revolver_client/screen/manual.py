"""The rules, the cards and the keys, a key away in every game."""

from revolver_client.game.narration import Narrator
from revolver_client.game.state import GameState
from revolver_client.screen import theme
from revolver_client.screen.canvas import Row, Span
from revolver_client.screen.dialogs import read_pages
from revolver_client.screen.terminal import Terminal

RULES, CARDS, KEYS = range(3)
INDENT = Span("\u00a0")


async def open_manual(
    terminal: Terminal, narrator: Narrator, page: int, table: GameState | None = None
) -> None:
    """A table's terms stand over the cards."""
    say = terminal.say
    cards: list[Row] = [[Span(text, theme.FAINT)] for text in (table.terms() if table else ())]
    for room in narrator.mansion.rooms:
        title, move, shoot, effect = narrator.card(room)
        cards += [[Span(title, theme.LAMP), Span(move)], [INDENT, Span(shoot)]]
        if table and room.id in table.differences["changed"]:
            cards[-2].insert(1, Span(say("terms.changed_card"), theme.TONES["warning"]))
        if room.effect:
            cards.append([INDENT, Span(effect, theme.YOURS)])
    pages = [
        (say("help.rules_title"), _paragraphs(say("help.rules"))),
        (say("help.cards_title"), cards),
        (say("help.keys_title"), _paragraphs(say("help.keys"))),
    ]
    await read_pages(terminal, pages, page)


def _paragraphs(text: str) -> list[Row]:
    parts = (line.partition(": ") for line in text.split("\n"))
    return [[Span(head + ":", theme.LAMP), Span(rest)] if rest else [Span(head)] for head, _, rest in parts]

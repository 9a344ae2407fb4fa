"""A menu as lines. What changes in it afterwards is told in further lines."""

from revolver_client.front_end import Choice, Listing, TypedCode
from revolver_client.language.folding import fold
from revolver_client.language.words import Words
from revolver_client.plain.lines import LineTerminal, shown
from revolver_shared.text import as_code
from revolver_shared.wire.protocol import is_code

WAYS_BACK = ("q", "quit", "back", "ض")


def line_of(say: Words, choice: Choice) -> str:
    """A choice as one line, without its key."""
    details = [detail for detail in (choice.state, choice.aside) if detail]
    return say("menu.row", label=choice.label, details=say.join(details)) if details else choice.label


async def pick(terminal: LineTerminal, listing: Listing) -> str | None:
    say, note = terminal.say, listing.note
    told = {choice.key: (choice.label, choice.state) for choice in listing.choices}

    def tell_changes() -> None:
        nonlocal note
        if listing.note not in (note, ""):
            terminal.tell_all(listing.note)
        note = listing.note
        for choice in listing.choices:
            if choice.key and told.get(choice.key) != (choice.label, choice.state):
                told[choice.key] = choice.label, choice.state
                _tell(terminal, choice)

    terminal.tell_all(*filter(None, (listing.note, listing.title)))
    for choice in listing.choices:
        _tell(terminal, choice)
    with listing.followed(tell_changes):
        while (line := await terminal.reader.read()) is not None:
            typed, choices = fold(line).strip(" .\t"), [choice for choice in listing.choices if choice.key]
            if any(choice.key == typed for choice in choices):
                return typed
            if typed in WAYS_BACK:  # before the labels, where "q" would challenge Quinn
                break
            begun = [choice.key for choice in choices if fold(choice.label).startswith(typed)]
            if typed and len(begun) == 1:
                return begun[0]
            if listing.code_question and is_code(as_code(line.rpartition("#")[2])):
                return TypedCode(line)
            terminal.tell(say("menu.pick_one", keys=say.join((choice.key for choice in choices), "or")))
    return None


def _tell(terminal: LineTerminal, choice: Choice) -> None:
    if choice.label:
        rtl = terminal.say.rtl or bool(choice.bidi)
        line = shown(line_of(terminal.say, choice), choice.bidi or terminal.bidi, rtl)
        terminal.write(f"{choice.key}. {line}" if choice.key else line)

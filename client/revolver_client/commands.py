"""What a typed line means, in either language. When in doubt it offers choices, and never guesses."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple, cast, get_args

from revolver_client.board import Board
from revolver_client.folding import fold, tokens
from revolver_client.words import LANGUAGES, locale
from revolver_shared.actions import WITH_ROOM, Action, Kind
from revolver_shared.mansion import EffectKind, Mansion

LONGEST_LINE = 1000
LONGEST_VERB = 4  # words


class Order(NamedTuple):
    """Anything that is not an action: `status`, `say`, `quit` and so on."""

    verb: str
    text: str = ""


class Unclear(NamedTuple):
    why: Literal["unknown", "which_verb", "which_room", "unknown_room", "not_here", "too_long"]
    choices: Sequence[str] = ()  # verbs for the first two, and otherwise rooms
    kind: Kind | None = None


def interpret(
    line: str, board: Board, legal: Sequence[Action], asked: Kind | None = None
) -> Action | Order | Unclear | None:
    """None for a blank line or a comment. `asked` is the kind of action for which a lone room is meant."""
    if len(line) > LONGEST_LINE:
        return Unclear("too_long")
    if fold(line).lstrip().startswith("#"):
        return None
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    if spellings("verbs").get("".join(tokens(first))) == "say":
        return Order("say", rest.strip())
    if fold(line).strip() in ("?", "؟"):
        return Order("help")
    words = meaningful(line)
    if not words:
        return Unclear("unknown") if fold(line).strip() else None
    is_verb = "".join(words) in spellings("verbs") and len(words[0]) > 1
    if asked and not is_verb and _rooms_like(words, board.mansion):
        return _with_room(asked, words, board, legal)
    verbs, others = _split(words, legal)
    if len(verbs) == 1:
        return _complete(verbs[0], others, board, legal)
    if verbs:
        return Unclear("which_verb", verbs)
    if asked and (rooms := nearest("".join(words), _room_spellings(board.mansion))):
        return Unclear("unknown_room", rooms, asked)
    return Unclear("unknown", nearest(words[0], spellings("verbs")) or nearest(words[-1], spellings("verbs")))


def meaningful(text: str) -> list[str]:
    return [word for word in tokens(text) if word not in _fillers()]


@cache
def spellings(section: str) -> dict[str, str]:
    """Each way to type a verb of that section of the locales, and the verb."""
    return {
        "".join(form): verb
        for lang in LANGUAGES
        for verb, phrases in locale(lang)[section].items()
        for phrase in phrases
        for form in (tokens(phrase), meaningful(phrase))
        if form
    }


def matches(typed: str, known: Mapping[str, str]) -> list[str]:
    if typed in known:
        return [known[typed]]
    return _once(meaning for spelling, meaning in known.items() if spelling.startswith(typed))


def nearest(typed: str, known: Mapping[str, str]) -> list[str]:
    return _once(known[spelling] for spelling in difflib.get_close_matches(typed[:40], known, 3, 0.7))


@cache
def _fillers() -> frozenset[str]:
    return frozenset(
        word for lang in LANGUAGES for filler in locale(lang)["fillers"] for word in tokens(filler)
    )


def _ends(words: list[str]) -> list[tuple[str, list[str]]]:
    """Each way to take a verb off the front, longest first, and then off the back; with what is left."""
    lengths = range(min(len(words), LONGEST_VERB), 0, -1)
    fronts = [("".join(words[:length]), words[length:]) for length in lengths]
    return fronts + [("".join(words[-length:]), words[:-length]) for length in lengths]


def _split(words: list[str], legal: Sequence[Action]) -> tuple[list[str], list[str]]:
    """The verbs that the line may hold, and its other words. Persian puts the verb last."""
    known = spellings("verbs")
    for verb, others in _ends(words):
        if verb in known:
            return [known[verb]], others
    for verb, others in _ends(words)[: min(len(words), LONGEST_VERB)]:
        if verbs := matches(verb, known):
            if others:  # a room follows
                verbs = [each for each in verbs if each in (*WITH_ROOM, "effect", "charge")] or verbs
                verbs = [each for each in verbs if any(a.kind == each and a.room for a in legal)] or verbs
            return verbs, others
    return [], words


def _complete(
    verb: str, others: list[str], board: Board, legal: Sequence[Action]
) -> Action | Order | Unclear:
    if verb in ("effect", "detonate", "set_trap") and others:
        verb, others = _two_verbs(verb, others)
    if verb in get_args(EffectKind):
        rooms = [room.id for room in board.mansion.rooms if room.effect == verb]
        if board.room not in rooms:
            return Unclear("not_here", rooms)
        verb = "effect"
    if verb not in get_args(Kind):
        return Unclear("unknown", [verb]) if verb == "quit" and others else Order(verb, " ".join(others))
    kind = cast(Kind, verb)
    if kind == "move" and any(action.kind == "retreat" for action in legal):
        kind = "retreat"  # the rulebook calls it a move too
    return _with_room(kind, others, board, legal)


def _two_verbs(verb: str, others: list[str]) -> tuple[str, list[str]]:
    """As in "effect echo" and "detonate the trap", in either order for the second."""
    for words, rest in _ends(others):
        second = spellings("verbs").get(words, "")
        if verb == "effect" and second in get_args(EffectKind):
            return second, rest
        if {verb, second} == {"detonate", "set_trap"}:
            return "detonate", rest
    return verb, others


def _with_room(kind: Kind, words: list[str], board: Board, legal: Sequence[Action]) -> Action | Unclear:
    open_rooms = [action.room for action in legal if action.kind == kind and action.room]
    if not words:
        if kind == "detonate" and len(open_rooms) == 1:
            return Action(kind, open_rooms[0])
        return Unclear("which_room", open_rooms, kind) if open_rooms else Action(kind)
    is_here = "".join(words) in spellings("places") and board.room
    rooms = [board.room] if is_here and board.room else _rooms_like(words, board.mansion)
    if len(rooms) > 1:
        rooms = [room for room in rooms if room in open_rooms] or rooms
    if len(rooms) > 1:
        return Unclear("which_room", rooms, kind)
    if not rooms:
        close = nearest("".join(words), _room_spellings(board.mansion))
        return (
            Unclear("unknown_room", close or open_rooms, kind)
            if close or open_rooms or kind in WITH_ROOM
            else Unclear("unknown", [kind])
        )
    if not open_rooms and rooms[0] in _goes_without_saying(kind, board):
        return Action(kind)
    return Action(kind, rooms[0])


def _goes_without_saying(kind: Kind, board: Board) -> tuple[str | None, ...]:
    """The rooms that may follow an action that takes none, as in "flood the basement"."""
    card = board.mansion.by_id.get(board.room or "")
    effect = board.mansion.effects.get(card.effect) if card and card.effect and kind == "effect" else None
    return (board.room, effect.room) if effect else (board.room,) if kind == "set_trap" else ()


def _rooms_like(words: list[str], mansion: Mansion) -> list[str]:
    typed = "".join(words)
    if typed.isdigit():
        return [room for number, room in enumerate(mansion.ids, 1) if str(number) == typed.lstrip("0")]
    return matches(typed, _room_spellings(mansion))


def _room_spellings(mansion: Mansion) -> dict[str, str]:
    """A spelling that two rooms share is left out."""
    owners: dict[str, set[str]] = {}
    for number, room in enumerate(mansion.rooms, 1):
        for name in (room.id, room.name.en, room.name.fa or room.id):
            for form in ("".join(tokens(name)), "".join(meaningful(name))):
                for spelling in (form, f"{number}{form}", f"{form}{number}"):
                    owners.setdefault(spelling, set()).add(room.id)
    return {spelling: min(rooms) for spelling, rooms in owners.items() if spelling and len(rooms) == 1}


def _once(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))

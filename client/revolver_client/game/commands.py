"""What a typed line means, in either language. When in doubt it offers choices, and never guesses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast, get_args

from revolver_client.game.board import Board
from revolver_client.language.folding import fold, tokens
from revolver_client.language.vocabulary import matches, meaningful, nearest, spellings
from revolver_shared.actions import WITH_ROOM, Action, Kind
from revolver_shared.facts import effect_in
from revolver_shared.mansion import EffectKind, Mansion

LONGEST_LINE = 1000
LONGEST_VERB = 4  # words


class Command(NamedTuple):
    """Anything that is not an action: `status`, `say`, `quit` and so on."""

    verb: str
    text: str = ""


class Unclear(NamedTuple):
    """A line that is not acted on, and what it may have meant."""

    why: Literal["unknown", "which_verb", "which_room", "unknown_room", "not_here", "too_long"]
    choices: Sequence[str] = ()  # verbs for the first two, and otherwise rooms
    kind: Kind | None = None


def interpret(
    line: str, board: Board, legal: Sequence[Action], asked: Kind | None = None
) -> Action | Command | Unclear | None:
    """None for a blank line or a comment. `asked` is the kind of action for which a lone room is meant."""
    if len(line) > LONGEST_LINE:
        return Unclear("too_long")
    if fold(line).lstrip().startswith("#"):
        return None
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    if spellings("verbs").get("".join(tokens(first))) == "say":
        return Command("say", rest.strip())
    if fold(line).strip() in ("?", "؟"):
        return Command("help")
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
) -> Action | Command | Unclear:
    if verb in ("effect", "detonate", "set_trap") and others:
        verb, others = _two_verbs(verb, others)
    if verb in get_args(EffectKind):
        rooms = [room.id for room in board.mansion.rooms if room.effect == verb]
        if board.room not in rooms:
            return Unclear("not_here", rooms)
        verb = "effect"
    if verb not in get_args(Kind):
        return Unclear("unknown", [verb]) if verb == "quit" and others else Command(verb, " ".join(others))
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
        if close or open_rooms or kind in WITH_ROOM:
            return Unclear("unknown_room", close or open_rooms, kind)
        return Unclear("unknown", [kind])
    if not open_rooms and rooms[0] in _goes_without_saying(kind, board):
        return Action(kind)
    return Action(kind, rooms[0])


def _goes_without_saying(kind: Kind, board: Board) -> tuple[str | None, ...]:
    """The rooms that may follow an action that takes none, as in "flood the basement"."""
    if kind == "effect" and (effect := effect_in(board.mansion, board.room)):
        return board.room, board.mansion.effects[effect].room
    return (board.room,) if kind == "set_trap" else ()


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

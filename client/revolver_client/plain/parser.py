"""What a typed line means, in either language. When in doubt it offers choices, and never guesses."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, cast, get_args

from revolver_client.game.board import Board
from revolver_client.game.state import rooms_for
from revolver_client.language.folding import fold, tokens
from revolver_client.language.vocabulary import (
    idle_beside,
    listed,
    matches,
    nearest,
    spellings,
    without_fillers,
)
from revolver_client.plain.room_spellings import room_spellings
from revolver_shared.facts import effect_in
from revolver_shared.wire.actions import WITH_ROOM, Action, Kind
from revolver_shared.wire.levels import STRENGTH_OF
from revolver_shared.wire.mansion import EffectKind

LONGEST_LINE = 1000
LONGEST_VERB = 4  # words

# With a word to spare, these are not acted on. Any other command only looks around.
ALONE = ("listen", "end_turn", "resign", "quit", "rematch", "call_off", "claim", "decline", "take_back")

# These are typed in full, so that "li" is still short for listen and "ca" for cards.
NEVER_SHORT = (
    "call_off", "link", "qr", "claim", "ahead", "take_back", "decline", "mute", "unmute", "puzzle", "tactics",
)  # fmt: skip

# Punctuation is mostly passed over, but these are something else with it: ":D", "^[[D", "-1".
_MARKED = re.compile(r"^\W*[:;=^\[<>]\W*[a-z]\W*$|^\W*[a-z]\W*[:;=]\W*$|(?:^|\s)[-−][0-9]+\W*$")


Doubt = Literal[
    "unknown", "which_verb", "which_room", "unknown_room", "not_here", "too_long", "question", "not_utf8"
]


class Command(NamedTuple):
    """Anything that is not an action: `status`, `say`, `quit` and so on."""

    verb: str
    text: str = ""


class Unclear(NamedTuple):
    """A line that is not acted on, and what it may have meant."""

    why: Doubt
    choices: Sequence[str] = ()  # verbs for the first two, and otherwise rooms
    kind: Kind | None = None


Meaning = Action | Command | Unclear


def interpret(line: str, board: Board, legal: Sequence[Action], asked: Kind | None = None) -> Meaning | None:
    """What a line means, or None for a blank or a comment. A lone room is meant for the action `asked`."""
    if len(line) > LONGEST_LINE:
        return Unclear("too_long")
    if "\0" in line:  # as in every line of UTF-16
        return Unclear("not_utf8")
    folded = fold(line).strip()
    if not folded or folded.startswith("#"):
        return None
    if folded in ("?", "؟"):
        return Command("help")
    meaning = _Line(line, board, legal, asked).meaning()
    if isinstance(meaning, Action) and re.search("[?؟]", folded):
        return Unclear("question", kind=asked)
    if isinstance(meaning, Action) and _MARKED.search(folded) and not _is_named(meaning, board, folded):
        return Unclear("unknown", [meaning.kind], asked)
    return meaning


def _is_named(action: Action, board: Board, folded: str) -> bool:
    """A room may have such marks in its own name, as in "Level -1"."""
    room = board.mansion.by_id.get(action.room or "")
    return bool(room and any(name and fold(name) in folded for name in (room.name.en, room.name.fa)))


class _Line:
    """One line, read in one position. A room's whole name is looked for first, and then the verb."""

    def __init__(self, text: str, board: Board, legal: Sequence[Action], asked: Kind | None) -> None:
        self._text, self._board, self._legal, self._asked = text, board, legal, asked
        self._words = tokens(text)
        self._rooms = room_spellings(board.mansion)

    def meaning(self) -> Meaning:
        if self._asked and (rooms := self._rooms.whole(self._words)):
            return self._in_room(self._asked, rooms)
        first, rest = [*self._text.split(maxsplit=1), ""][:2]
        if spellings("verbs").get("".join(tokens(first))) == "say":
            return Command("say", rest.strip())
        is_a_verb = "".join(self._words) in spellings("verbs")
        return (not is_a_verb and self._by_whole_name()) or self._by_verb()

    def _by_whole_name(self) -> Meaning | None:
        for before, rooms, after in self._rooms.within(self._words):
            rest = without_fillers(before + after)
            if not rest:
                return (
                    self._in_room(self._asked, rooms)
                    if self._asked
                    else Unclear("which_verb", ["move", "shoot"])
                )
            is_a_filler = without_fillers(self._words) == rest
            if is_a_filler and spellings("verbs").get("".join(after[:1])) == "set_trap":
                continue  # "set a trap", where there is a room A
            verbs, others = self._split(rest, has_room=True)
            if len(verbs) == 1 and verbs[0] not in ("say", *ALONE):
                verb, others = _with_second_verb(verbs[0], others)
                if not others:
                    return self._complete(verb, [], rooms)
        return None

    def _by_verb(self) -> Meaning:
        words, asked = without_fillers(self._words), self._asked
        if not words:
            return Unclear("unknown")
        is_verb = "".join(words) in spellings("verbs") and len(words[0]) > 1
        room = [word for word in words if word not in idle_beside(asked or "")]
        if asked and room and not is_verb and self._rooms.like(room, self._words):
            return self._with_room(asked, room)
        verbs, others = self._split(words)
        if verbs == ["say"]:
            return self._chat()
        if len(verbs) == 1:
            return self._complete(*_with_second_verb(verbs[0], others))
        if verbs:
            return Unclear("which_verb", verbs)
        if asked and (rooms := self._rooms.nearest(words)):
            return Unclear("unknown_room", rooms, asked)
        known = spellings("verbs")
        return Unclear("unknown", nearest(words[0], known) or nearest(words[-1], known))

    def _split(self, words: list[str], has_room: bool = False) -> tuple[list[str], list[str]]:
        """The verbs that the words may hold, and the other words. Persian puts the verb last."""
        known = spellings("verbs")
        for verb, others in _ends(words):
            if verb in known:
                return [known[verb]], others
        for verb, others in _ends(words)[: min(len(words), LONGEST_VERB)]:
            if verb not in listed("not_short") and (verbs := _begun_by(verb)):
                if has_room or not listed("doubtful").issuperset(others):  # a room follows
                    with_rooms = {action.kind for action in self._legal if action.room}
                    verbs = [each for each in verbs if each in (*WITH_ROOM, "effect", "charge")] or verbs
                    verbs = [each for each in verbs if each in with_rooms] or verbs
                return verbs, others
        return [], words

    def _chat(self) -> Meaning:
        """What is sent is what was typed, after "please say" or "say:", or before a Persian verb."""
        for word in re.finditer(r"(\w+)\W?\s*", self._text):
            if verb := "".join(without_fillers(tokens(word[1]))):
                if matches(verb, spellings("verbs")) == ["say"]:
                    return Command("say", self._text[word.end() :].strip())
                break
        *text, last = self._text.rsplit(maxsplit=1)
        if not last.isascii() and spellings("verbs").get("".join(tokens(last))) == "say":
            return Command("say", "".join(text).strip())
        return Unclear("unknown", ["say"])

    def _complete(self, verb: str, others: list[str], rooms: Sequence[str] = ()) -> Meaning:
        """`rooms` are those that were named whole. Otherwise any room is in `others`."""
        if verb == "rematch" and (level := _level_in(others)):
            return Command(verb, level)
        if verb in ALONE and others:
            ways_out = [each for each in ("resign", "quit") if idle_beside(each).issuperset(others)]
            return Unclear("unknown", [verb, *ways_out * (verb == "end_turn")])
        if verb in ALONE and verb != "listen" and not listed("room_words").isdisjoint(self._words):
            return Unclear("unknown", ["move", verb])
        if verb in get_args(EffectKind):
            homes = [room.id for room in self._board.mansion.rooms if room.effect == verb]
            if self._board.room not in homes:
                return Unclear("not_here", homes)
            verb = "effect"
        if verb == "ahead":
            return self._answer_ahead(others, rooms)
        if verb not in get_args(Kind):
            return Command(verb, " ".join(others))
        kind = cast(Kind, verb)
        if kind == "move" and any(action.kind == "retreat" for action in self._legal):
            kind = "retreat"  # the rulebook calls it a move too
        return self._in_room(kind, rooms) if rooms else self._with_room(kind, others)

    def _answer_ahead(self, words: list[str], rooms: Sequence[str]) -> Meaning:
        """Its text is the room's id, or empty if none was named."""
        if not (words or rooms):
            return Command("ahead")
        here = self._board.mansion.by_id.get(self._board.room or "")
        doors = here.move if here else ()
        rooms = rooms or self._rooms.like(words, self._words)
        if len(fitting := [room for room in rooms if room in doors] or rooms) == 1:
            return Command("ahead", fitting[0])
        return Unclear("unknown_room", fitting or self._rooms.nearest(words) or doors)

    def _with_room(self, kind: Kind, words: list[str]) -> Action | Unclear:
        open_rooms, here = rooms_for(kind, self._legal), self._board.room
        if not words:
            if kind == "detonate" and len(open_rooms) == 1:
                return Action(kind, open_rooms[0])
            return Unclear("which_room", open_rooms, kind) if open_rooms else Action(kind)
        rooms = (
            [here] if here and "".join(words) in spellings("places") else self._rooms.like(words, self._words)
        )
        if not "".join(words).isdigit():  # the start of a name means the open room that it fits
            rooms = [room for room in rooms if room in open_rooms] or rooms
        if rooms:
            return self._in_room(kind, rooms)
        close = self._rooms.nearest(words)
        if close or open_rooms or kind in WITH_ROOM:
            return Unclear("unknown_room", close or open_rooms, kind)
        return Unclear("unknown", [kind])

    def _in_room(self, kind: Kind, rooms: Sequence[str]) -> Action | Unclear:
        if len(rooms) > 1:
            return Unclear("which_room", rooms, kind)
        if not rooms_for(kind, self._legal) and rooms[0] in _goes_without_saying(kind, self._board):
            return Action(kind)
        return Action(kind, rooms[0])


def _begun_by(typed: str) -> list[str]:
    return [verb for verb in matches(typed, spellings("verbs")) if verb not in NEVER_SHORT]


def _ends(words: list[str]) -> list[tuple[str, list[str]]]:
    """Each way to take a verb off the front, longest first, and then off the back; with what is left."""
    lengths = range(min(len(words), LONGEST_VERB), 0, -1)
    fronts = [("".join(words[:length]), words[length:]) for length in lengths]
    return fronts + [("".join(words[-length:]), words[:-length]) for length in lengths]


def _with_second_verb(verb: str, others: list[str]) -> tuple[str, list[str]]:
    """Takes in "effect echo" and "detonate the trap", in either order for the second. Drops idle words."""
    others = [
        word for word in others if word not in idle_beside("effect" if verb in get_args(EffectKind) else verb)
    ]
    for words, rest in _ends(others):
        second = spellings("verbs").get(words, "")
        if verb == "effect" and second in get_args(EffectKind):
            return second, rest
        if {verb, second} == {"detonate", "set_trap"}:
            return "detonate", rest
    return verb, others


def _level_in(words: list[str]) -> str | None:
    """The number in "level 4", "4" or "hard"."""
    match [word for word in words if word not in listed("level_words")]:
        case [number] if number.isdigit():
            return number
        case [name]:
            return next((str(strength) for level, strength in STRENGTH_OF.items() if level == name), None)
    return None


def _goes_without_saying(kind: Kind, board: Board) -> tuple[str | None, ...]:
    """The rooms that may follow an action that takes none, as in "flood the basement"."""
    if kind == "effect" and (effect := effect_in(board.mansion, board.room)):
        return board.room, board.mansion.effects[effect].room
    return (board.room,) if kind == "set_trap" else ()

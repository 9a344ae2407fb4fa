"""Which rooms of a mansion some typed words name."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from revolver_client.language.folding import tokens
from revolver_client.language.vocabulary import listed, nearest, without_fillers
from revolver_shared.wire.mansion import Mansion

LONGEST_NAME = 26  # words


class RoomSpellings:
    """Each method gives every room that fits, so more than one is a clash."""

    def __init__(self, mansion: Mansion) -> None:
        self._ids = mansion.ids
        self._whole: dict[str, list[str]] = {}
        self._short: dict[str, list[str]] = {}  # with or without their fillers
        self._numbered: dict[str, list[str]] = {}  # the same, with the room's number before or after
        for number, room in enumerate(mansion.rooms, 1):
            for name in map(tokens, (room.id, room.name.en, room.name.fa or room.id)):
                _add(self._whole, name, room.id)
                for form in (name, without_fillers(name)):
                    _add(self._short, form, room.id)
                    _add(self._numbered, [str(number), *form], room.id)
                    _add(self._numbered, [*form, str(number)], room.id)

    def whole(self, words: Sequence[str]) -> list[str]:
        """The rooms whose name or id is just these words."""
        return self._whole.get(_spelling(words), [])

    def within(self, words: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Each whole name among the words, longest first: the words before it, its rooms, and those after."""
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            for start in range(len(words) - length, -1, -1):  # last first, since a verb mostly leads
                if rooms := self.whole(words[start : start + length]):
                    yield words[:start], rooms, words[start + length :]

    def like(self, words: Sequence[str], line: Sequence[str]) -> list[str]:
        """The rooms meant by a number, a short name or the start of a name. `line` still has its fillers."""
        typed = _spelling(words)
        if not typed.isdigit():
            as_offered = self._numbered.get(_spelling(line[-len(words) - 1 :])) or self._numbered.get(typed)
            started = _starting(typed, self._short) or _starting(typed, self._numbered)
            return self._short.get(typed) or as_offered or self._in_order(started)
        rooms = [room for number, room in enumerate(self._ids, 1) if str(number) == typed]
        if not listed("room_words").isdisjoint(line):  # "room 1" may be the first room, or "Room 1 East"
            rooms += [room for word in listed("room_words") for room in _starting(word + typed, self._whole)]
        return self._in_order(rooms)

    def nearest(self, words: Sequence[str]) -> list[str]:
        return nearest(_spelling(words), {spelling: rooms[0] for spelling, rooms in self._short.items()})

    def _in_order(self, rooms: list[str]) -> list[str]:
        return [room for room in self._ids if room in rooms]


@lru_cache(maxsize=4)
def room_spellings(mansion: Mansion) -> RoomSpellings:
    return RoomSpellings(mansion)


def _spelling(words: Sequence[str]) -> str:
    """Spacing does not matter, except between two numbers."""
    spelling = ""
    for word in words:
        is_number = word.isdigit()
        spelling += " " * (is_number and spelling[-1:].isdigit()) + (str(int(word)) if is_number else word)
    return spelling


def _add(owners: dict[str, list[str]], words: Sequence[str], room: str) -> None:
    if words and room not in (rooms := owners.setdefault(_spelling(words), [])):
        rooms.append(room)


def _starting(typed: str, owners: Mapping[str, list[str]]) -> list[str]:
    return [room for spelling, rooms in owners.items() if spelling.startswith(typed) for room in rooms]

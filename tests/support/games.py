"""Games in memory: scripted, or random."""

import random

from revolver_server.game.match import Match
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import STANDARD_FILE, parse_mansion, standard_mansion
from revolver_shared.wire.actions import Action

A, B = 0, 1
STANDARD_TEXT = STANDARD_FILE.read_text("utf-8")


def steps(script):
    """Reads "A move hall, listen; B answer foyer"."""
    for run in filter(str.strip, script.split(";")):
        seat, actions = run.split(maxsplit=1)
        for action in actions.split(","):
            yield "AB".index(seat), Action(*action.split())


def played(rooms, script="", mansion=None):
    """Whoever acts first in the script won the toss."""
    match = Match(mansion or standard_mansion(), next(steps(script), (A,))[0])
    for seat, room in enumerate(rooms.split()):
        match.act(seat, Action("start", room))
    return carry_on(match, script)


def carry_on(match, script):
    for seat, action in steps(script):
        match.act(seat, action)
    return match


def edited_mansion(*edits):
    text = STANDARD_TEXT
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return parse_mansion(text.encode())


def random_steps(match, seed, most=120):
    """Yields each action before it is played. Few are attacks, so that games last and doubt builds up."""
    chance = random.Random(seed)
    weights = {"resign": 0, "shoot": 0.1, "effect": 3, "set_trap": 2, "end_turn": 0.5}
    while not match.game.over and match.game.seq < most:
        seat = chance.choice(match.to_act())
        legal = match.legal(seat)
        action = chance.choices(legal, [weights.get(action.kind, 1) for action in legal])[0]
        yield seat, action
        match.act(seat, action)


def finished(rooms, script, mansion=None, **terms):
    """A table at which the script has been played, with A going first, and its log."""
    terms = Terms(mansion or standard_mansion(), **terms)
    table = Table(1, "AAAAA", terms, terms.new_match(A, ["Ada", "Bo"]), [])
    log = [Entry(*step) for step in steps("A start {}; B start {};".format(*rooms.split()) + script)]
    table.replay(log)
    return table, log

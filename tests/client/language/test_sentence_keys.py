"""The keys that the console can ask for, against the sentences that there are.

A key is either spelt out in the source, or put together by an f-string whose gaps are listed here.
"""

import ast
import re
from itertools import product
from pathlib import Path
from typing import get_args

from revolver_client.game import tactics
from revolver_client.game.state import OWED
from revolver_client.language.vocabulary import vocabulary
from revolver_client.language.words import SHARED_CAUSES, TERMINAL_SENTENCES
from revolver_client.plain.parser import Doubt
from revolver_client.screen.controls import ACTION_KEYS
from revolver_noir.menu.new_table import Term
from revolver_noir.process import arguments
from revolver_noir.process.options import Period
from revolver_noir.process.streams import Obstacle
from revolver_server.game import alerts
from revolver_server.game.lesson import LESSONS
from revolver_shared.sentences import sentences
from revolver_shared.wire.actions import Kind
from revolver_shared.wire.advice import PointKind
from revolver_shared.wire.errors import REASONS, ErrorCode
from revolver_shared.wire.levels import STRENGTHS
from revolver_shared.wire.mansion import EffectKind, Floor
from revolver_shared.wire.record import Moment
from revolver_shared.wire.tells import TellKind

ROOT = Path(__file__).parents[3]
KEYS = {*sentences("en"), *sentences("en", TERMINAL_SENTENCES)}
TABLES = {key.partition(".")[0] for key in KEYS}
PACKAGES = ("client/revolver_client", "client/revolver_noir", "server", "shared")
TREES = {
    file: ast.parse(file.read_text("utf-8")) for part in PACKAGES for file in (ROOT / part).rglob("*.py")
}
NODES = [node for tree in TREES.values() for node in ast.walk(tree)]

KINDS, EFFECTS = set(get_args(Kind)), set(get_args(EffectKind))
DEEDS = KINDS - {"effect"} | EFFECTS
CLAUSES = DEEDS - {"start", "answer", "end_turn", "resign"} | {"miss"}
SECRET = {"start", "move", "retreat", "set_trap", "charge"}  # these have a form for once the secret is out
BY_CLOCK = {*OWED, "end_turn", "resign"}
FORMS = ("you", "them")


def strings_in(*nodes):
    constants = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Constant))
    return {constant.value for constant in constants if isinstance(constant.value, str)}


def spelt_in(file_name, table):
    """For a gap that no type lists: the table's keys whose last part that file spells out."""
    words = strings_in(*(tree for file, tree in TREES.items() if file.name == file_name))
    return {word for word in words if f"{table}.{word}" in KEYS}


def causes():
    """What is passed to `Failure`: directly, in a variable `cause`, or from a function that finds one."""
    for node in NODES:
        match node:
            case ast.Call(func=ast.Name("Failure"), args=[cause]) | ast.Assign([ast.Name("cause")], cause):
                yield from outcomes_of(cause)
            case ast.FunctionDef(name) if name.endswith("_cause"):
                for each in ast.walk(node):
                    yield from outcomes_of(each.value) if isinstance(each, ast.Return) else ()


def outcomes_of(expression):
    match expression:
        case ast.Constant(str(text)) if text.isidentifier():
            return [text]
        case ast.IfExp(_, one, other):
            return outcomes_of(one) + outcomes_of(other)
    return []


NAMING_CAUSES = ("words.py", "websocket.py", "connection.py")
FLAGS = {*arguments._MENU}.union(*arguments._COMMANDS.values(), *arguments._ADMIN_TASKS.values())

GAPS = {
    "advice.{}": [KINDS | EFFECTS],
    "age.{}": [("days", "hours", "minutes")],
    "alert.{}": [{*get_args(alerts.Kind)} - {"result"} | {"result.won", "result.lost", "result.none"}],
    "away.{}": [("their_start", "their_move")],
    "away.timed.{}": [("their_start", "their_move")],
    "because.{}": [get_args(PointKind)],
    "choose.{}": [("move", "shoot", "detonate", "effect")],
    "cli.{}": [arguments._COMMANDS],
    "cli.bad.{}": [spelt_in("arguments.py", "cli.bad")],
    "cli.option.{}": [set(map(arguments._dest, FLAGS))],
    "cli.task.{}": [arguments._ADMIN_TASKS],
    "connection.{}": [("unavailable", "rate_limited")],
    "duration.{}.{}": [("days", "hours", "minutes", "seconds"), ("one", "many")],
    "effect.{}.name": [EFFECTS],
    "effect.{}.does": [EFFECTS],
    "error.{}": [(*get_args(ErrorCode), "unanswered", "unreadable_answer")],
    "event.{}": [{f"{deed}.{form}" for deed in DEEDS | {"toss", "blast", "fall"} for form in FORMS}],
    "event.{}.seen": [SECRET],
    "event.clock.{}": [{f"{deed}.{form}" for deed in BY_CLOCK for form in FORMS}],
    "event.clock.{}.seen": [BY_CLOCK & SECRET],
    "failure.{}": [
        {*causes(), *(word for file in NAMING_CAUSES for word in spelt_in(file, "failure"))}
        - {*SHARED_CAUSES}
    ],
    "floor.{}": [get_args(Floor)],
    "games.{}": [spelt_in("game_row.py", "games")],
    "hosting.{}": [("their_start", "their_move")],
    "key.{}": [(*ACTION_KEYS.values(), "step", "turn", "moment", "view", "back")],
    "legend.{}": [("passage", "trap", "charge", "flood", "stairs")],
    "lesson.{}": [{task.topic for lesson in LESSONS.values() for task in lesson.pupil}],
    "lesson.done.{}": [LESSONS],
    "lesson.next.{}": [LESSONS],
    "level.{}": [STRENGTHS],
    "level.about.{}": [STRENGTHS],
    "lines.typed.{}": [vocabulary("en")["verbs"]],
    "lines.unclear.{}": [(*get_args(Doubt), "no_idea", "ask_room")],
    "list.{}": [("comma", "and", "or", "then")],
    "menu.{}": [spelt_in("welcome.py", "menu")],
    "menu.ask_{}": [{*get_args(Term)} - {"notebook"}],
    "menu.term.{}": [get_args(Term)],
    "no_screen.{}": [get_args(Obstacle)],
    "operator.state.{}": [("waiting", "playing", "over")],
    "outcome.{}": [("won", "lost", "watched")],
    "prompt.{}": [OWED],
    "puzzle.rating.{}": [("best", "close", "worse")],
    "reason.{}": [REASONS],
    "record.last_{}": [("won", "lost")],
    "record.run_{}": [("won", "lost")],
    "replay.same_room.{}": [FORMS],
    "review.{}": [(*get_args(Moment.__annotations__["kind"]), "gave_all_away")],
    "review.hit.{}": [("shoot", "detonate", "blast", "flood", "trapdoor")],
    "screen.{}.{}": [("certain", "some"), FORMS],
    "screen.waiting_{}": [("answer", "retreat")],
    "standings.period.{}": [get_args(Period)],
    "tactics.{}": [tactics.TOPICS],
    "tells.{}": [get_args(TellKind)],
    "tells.remembers.{}": [("none", "one", "many")],
    "turn.{}": [FORMS],
    "turn.{}.{}": [CLAUSES, FORMS],
    "turn.{}.seen": [CLAUSES & SECRET],
    "turn.move_through.{}": [("you", "seen")],
    "turn.times.{}": [(1, 2, 3)],
}


def asked_for():
    is_a_key = re.compile(r"[a-z_]+(\.\w+)+(?<!\.json)(?<!\.toml)(?<!\.sqlite3)(?<!\.lock)").fullmatch
    pieces = {id(piece) for node in NODES if isinstance(node, ast.JoinedStr) for piece in node.values}
    whole = strings_in(*(node for node in NODES if isinstance(node, ast.Constant) and id(node) not in pieces))
    spelt = {text for text in whole if is_a_key(text) and text.partition(".")[0] in TABLES}
    built = {template.format(*words) for template, gaps in GAPS.items() for words in product(*gaps)}
    return with_forms(spelt) | built


def with_forms(keys):
    """A narrator adds `you` or `them` to a key that has either."""
    bare = {key for key in keys if any(f"{key}.{form}" in KEYS for form in FORMS)}
    return keys - bare | {f"{key}.{form}" for key in bare for form in FORMS}


def spelt_by_the_page():
    files = (
        file for kind in ("js", "html", "py") for file in (ROOT / "client/revolver_web").rglob(f"*.{kind}")
    )
    source = "".join(file.read_text("utf-8") for file in files)
    return with_forms(set(re.findall(r'"([a-z_]+(?:\.\w+)+)"', source)))


def test_every_key_that_is_put_together_has_its_gaps_listed():
    templates = {
        "".join(piece.value if isinstance(piece, ast.Constant) else "{}" for piece in node.values)
        for node in NODES
        if isinstance(node, ast.JoinedStr)
    }
    of_keys = {each for each in templates if "." in each and each.partition(".")[0] in TABLES}
    assert len(of_keys) > 30 and sorted(of_keys - GAPS.keys()) == []


def test_every_key_that_the_console_can_ask_for_is_there():
    assert sorted(asked_for() - KEYS) == []


def test_every_sentence_is_used():
    used_by_the_page = spelt_by_the_page() & sentences("en").keys()
    assert sorted(KEYS - asked_for() - used_by_the_page) == []

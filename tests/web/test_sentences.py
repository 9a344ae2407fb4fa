"""Every sentence that the page can ask for is there, and it has none of its own that is never used."""

import gzip
import json
import re
from itertools import product
from pathlib import Path
from typing import get_args

import revolver_web
from revolver_server.game.lesson import LESSONS
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.wire.actions import Kind
from revolver_shared.wire.advice import PointKind
from revolver_shared.wire.errors import REASONS, ErrorCode
from revolver_shared.wire.events import EventKind
from revolver_shared.wire.levels import STRONGEST, WEAKEST
from revolver_shared.wire.mansion import EffectKind, Floor
from revolver_shared.wire.tells import TellKind
from revolver_web.site import PAGE_SENTENCES, site

CLIENT = Path(revolver_web.__file__).parent
SOURCE = "".join(
    file.read_text("utf-8") for kind in ("js", "html", "py") for file in CLIENT.rglob(f"*.{kind}")
)

GAMES, OWN = (set(sentences("en", *folder)) for folder in ((), (PAGE_SENTENCES,)))

KINDS, EFFECTS = set(get_args(Kind)), set(get_args(EffectKind))
OWED = {"start", "answer", "retreat"}
LEVELS = range(WEAKEST, STRONGEST + 1)

# Each key that the scripts put together, with all that can stand in each of its gaps.
GAPS = {
    "action.{}": [KINDS],
    "advice.{}": [KINDS | EFFECTS],
    "banner.{}": [("shot", "blast", "water", "fall", "miss", "hit", "hurt")],
    "because.{}": [get_args(PointKind)],
    "choose.{}": [("move", "shoot", "detonate", "effect")],
    "duration.{}.{}": [("days", "hours", "minutes", "seconds"), ("one", "many")],
    "effect.{}.does": [EFFECTS],
    "effect.{}.name": [EFFECTS],
    "error.{}": [get_args(ErrorCode)],
    "event.{}": [set(get_args(EventKind)) - {"effect", "abandon"} | EFFECTS],
    "event.clock.{}": [{*OWED, "end_turn", "resign"}],
    "floor.{}": [get_args(Floor)],
    "gives_away.{}": [KINDS - {"shoot", "detonate", "resign"}],  # those are sent with no Confirm
    "headline.{}": [OWED],
    "house.{}": [("you", "is_here", "could_be")],
    "invitation.{}": [("this_machine", "same_network", "waiting", "password")],
    "league.{}": [("invited", "sent", "begun")],
    "lesson.{}": [[task.topic for lesson in LESSONS.values() for task in lesson.pupil]],
    "lesson.done.{}": [LESSONS],
    "lesson.next.{}": [LESSONS],
    "level.{}": [LEVELS],
    "level.about.{}": [LEVELS],
    "list.{}": [("comma", "and", "or", "then")],
    "outcome.{}": [("won", "lost", "watched")],
    "password.{}": [("asked", "wrong")],
    "prompt.{}": [OWED],
    "puzzle.rating.{}": [("best", "close", "worse")],
    "reason.{}": [REASONS],
    "review.hit.{}": [("shoot", "detonate", "blast", "flood", "trapdoor")],
    "situation.owes_{}": [("answer", "retreat")],
    "teaching.unfinished.{}": [LESSONS],
    "tells.{}": [get_args(TellKind)],
    "tells.remembers.{}": [("none", "one", "many")],
    "trouble.{}": [("unreachable", "sign_in", "name_refused", "blocked", "damaged", "unsaved")],
    "verdict.{}": [("won", "lost", "over")],
}


def asked_for():
    """Every key that the source spells out or can put together. Some have the forms `you` and `them`."""
    keys = set(re.findall(r'"([a-z_]+(?:\.[a-z_]+)+(?:\.\d)?)(?<!\.json)(?<!\.html)(?<!\.css)"', SOURCE))
    keys |= {pattern.format(*words) for pattern, gaps in GAPS.items() for words in product(*gaps)}
    with_forms = {key for key in keys if {f"{key}.you", f"{key}.them"} & (GAMES | OWN)}
    return keys - with_forms | {f"{key}.{form}" for key in with_forms for form in ("you", "them")}


def test_the_table_of_gaps_has_just_the_keys_that_the_scripts_put_together():
    templates = re.findall(r"`([a-z_]+\.[^` ]*\$\{.*?)`", SOURCE)
    assert {re.sub(r"\$\{.*?\}", "{}", template) for template in templates} == set(GAPS)


def test_every_key_that_the_page_can_ask_for_is_there():
    assert sorted(asked_for() - GAMES - OWN) == []


def test_the_page_is_served_every_sentence_that_it_can_ask_for():
    (module,) = (file for path, file in site().items() if path.endswith("generated.js"))
    served = json.loads(re.search(r"KEYS = (.*);", gzip.decompress(module.gzipped).decode())[1])
    seen_forms = {key for key in GAMES if key.startswith("event.") and key.endswith(".seen")}
    assert sorted((asked_for() | seen_forms) - set(served)) == []


def test_the_page_asks_for_every_sentence_of_its_own():
    assert sorted(OWN - asked_for()) == []


def test_both_languages_have_the_same_words_with_the_same_facts_and_only_the_lessons_replace_the_games():
    english, persian = (
        {key: set(re.findall(r"\{\w+\}", text)) for key, text in sentences(lang, PAGE_SENTENCES).items()}
        for lang in LANGUAGES
    )
    assert english == persian
    assert {key for key in OWN if key.startswith("lesson.")} == OWN & GAMES
    assert not re.search("[يك۰-۹]", "".join(sentences("fa", PAGE_SENTENCES).values()))

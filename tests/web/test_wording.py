"""The page and the console choose the same sentences.

In each of cases.json, Ada is in seat 0 and the Bedroom, with 1 energy, against Bo. She is the viewer unless
the case names another.
"""

import json
import re
import string
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from revolver_client.game.board import Board, Side
from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.messages import RecordFrame
from tests.support.browser import duel, seated

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))

IN_THE_PAGE = """async ([cases, language]) => {
    const scripts = document.querySelector("script[src]").src;
    const { Words } = await import(new URL("language/words.js", scripts));
    const { Narrator } = await import(new URL("game/narration.js", scripts));
    const { mansion } = await (await fetch("server.json")).json();
    const words = new Words(language);
    return cases.map(({ viewer = 0, event, notebook, outcome, hint, why_not: refusal }) => {
        const couldBe = notebook?.could_be;
        const sides = [{ name: "Ada", room: "bedroom", couldBe }, { name: "Bo", couldBe }];
        const narrator = new Narrator(words, { mansion, viewer, sides, energy: 1, ...outcome });
        if (event) return narrator.story([event]);
        if (notebook) return narrator.couldBe(notebook.seat);
        if (hint) return narrator.hint(hint);
        if (outcome) return narrator.outcome();
        return narrator.whyNot(refusal.reason, refusal.action.room, refusal.cost);
    });
}"""


def in_the_console(case, lang):
    could_be = case.get("notebook", {}).get("could_be")
    sides = {0: Side("Ada", 0, 0, False, could_be, "bedroom"), 1: Side("Bo", 0, 0, False, could_be)}
    costs = {refusal["action"]["kind"]: refusal["cost"]} if (refusal := case.get("why_not")) else {}
    board = Board(standard_mansion(), None, case.get("viewer", 0), sides, energy=1, costs=costs)
    board = board._replace(**case.get("outcome", {}))
    narrator = Narrator(Words(lang), board)
    match case:
        case {"event": event}:
            return " ".join(sentence.text for sentence in narrator.event(SeenEvent.of(event)))
        case {"notebook": {"seat": seat}}:
            return narrator.could_be(seat)
        case {"hint": hint}:
            return narrator.hint(hint)
        case {"why_not": {"reason": reason, "action": action}}:
            return narrator.why_not(reason, Action.from_json(action))
    return narrator.outcome()


def bare(text):
    """Without direction marks, and with ASCII digits."""
    return (
        re.sub("[\u200e\u200f\u2066-\u2069]", "", text)
        .translate(str.maketrans("۰۱۲۳۴۵۶۷۸۹", string.digits))
        .strip()
    )


def test_the_console_passes_the_cases():
    assert [in_the_console(case, "en") for case in CASES] == [case["says"] for case in CASES]


@pytest.mark.asyncio(loop_scope="session")
async def test_the_page_passes_the_cases_and_says_the_same_in_persian(visit, wire):
    page = await visit(wire.port)
    assert await page.evaluate(IN_THE_PAGE, [CASES, "en"]) == [case["says"] for case in CASES]
    persian = await page.evaluate(IN_THE_PAGE, [CASES, "fa"])
    assert not re.search("[0-9]", "".join(persian))
    assert list(map(bare, persian)) == [bare(in_the_console(case, "fa")) for case in CASES]


@pytest.mark.asyncio(loop_scope="session")
async def test_both_tell_the_same_review_and_paths(visit, wire):
    ada, bo = await seated(
        visit, wire, "A start library; B start kitchen; A shoot hall, retreat hall, end_turn"
    )
    await duel((ada, bo), "B move foyer, move basement, end_turn; A move bedroom, effect")
    await duel((ada, bo), "B retreat library; A end_turn; B resign")
    await ada.click("#open-replay")
    await bo.send(type="record")
    frame = TypeAdapter(RecordFrame).validate_python(await bo.next("record"))
    replay = Replay(Words("en"), {**frame["record"], "seat": 0})
    own = [verdict for verdict in replay.review.verdicts if verdict.is_own]
    assert await ada.locator("#moments .moment").count() == len(own) > 0
    for verdict in own:
        await ada.click(f".moment[value='{verdict.step}']")
        for part in await ada.locator("#turning-point p > *").all_text_contents():
            assert part.removeprefix("Better") in verdict.text
    hits = [text for text in replay.review.told() if "Better" not in text]
    story = await ada.locator("#review .story li").all_text_contents()
    assert sorted(story) == sorted([*hits, *replay.near_misses()])
    await ada.click("#close-replay")
    assert sorted(await ada.locator("#notebook li").all_text_contents()) == list(replay.paths())

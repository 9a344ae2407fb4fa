from revolver_server.game.lesson import LESSONS
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.facts import effect_used
from tests.support.games import STANDARD_TEXT
from tests.support.storage import forget_all


async def test_a_lesson_allows_only_its_next_action_on_any_server_and_across_a_restart(serve, tmp_path):
    (tmp_path / "mine.toml").write_text(STANDARD_TEXT.replace('"foyer"', '"porch"'), "utf-8")
    wire = await serve(coin=1, mansion=tmp_path / "mine.toml")
    pupil = await wire.enter(type="create", name="Ada", lesson=1, clock=1)
    assert (pupil.seated["lesson"], "computer" in pupil.seated, "clock" in pupil.view) == (1, False, False)
    await pupil.next("update")
    assert (await pupil.act("start", "hall"))["reason"] == "not_in_lesson"
    assert (await pupil.ask(type="hint"))["reason"] == "no_hints"
    for task in LESSONS[1].pupil:
        while "instruction" not in pupil.view:
            await pupil.next("update")
        if task.topic == "shoot":
            await forget_all(wire, pupil)
            pupil = await wire.enter(**pupil.resume)
        *allowed, _resign = pupil.view["legal"]
        assert pupil.view["instruction"] == {"topic": task.topic, "action": task.action.to_json()}
        assert len(allowed) == (4 if task.topic == "answer" else 1)
        await pupil.act(*allowed[-1].values())
    assert (pupil.view["winner"], pupil.view["ending"]) == (0, "hits")


def test_the_second_lesson_uses_the_other_five_effects_and_its_deductions_hold():
    terms = Terms(standard_mansion(), lesson=2)
    table = Table(1, "K7QMX", terms, terms.new_match(0, ["Ada", "Vera"]), [])
    match, lesson, before = table.match, LESSONS[2], {}
    while not match.game.over:
        seat = match.to_act()[0]
        step = (lesson.pupil, lesson.tutor)[seat][match.numbers[seat] - 1]
        if seat == 0:
            before[step.topic.removeprefix("effects.")] = match.view(0)
        table.replay([Entry(seat, step if seat else step.action)])
    used = [effect_used(terms.mansion, event) for event in match.events if event.seat == 0]
    assert list(filter(None, used)) == ["charge", "trapdoor", "jump", "second_wind", "flood"]
    suspects = {topic: list(view["opponent"]["could_be"]) for topic, view in before.items()}
    assert (suspects["trapdoor"], suspects["to_the_hall"]) == (["kitchen"], ["basement"])
    assert (len(suspects["listen_again"]), suspects["to_the_bedroom"]) == (5, ["basement"])
    assert (before["listen_again"]["energy"], match.game.winner, len(before)) == (3, 0, len(lesson.pupil))

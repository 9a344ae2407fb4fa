from revolver_server.game.lesson import LESSONS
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

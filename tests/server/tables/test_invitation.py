from tests.support.storage import forget_all


async def look(wire, code, **fields):
    return await (await wire.connect()).ask(type="invitation", code=code, **fields)


async def test_it_names_the_host_and_the_terms_and_takes_nothing(wire):
    ada = await wire.enter(type="create", name="Ada", days=3, notebook=False, lobby=True)
    assert await look(wire, ada.code.lower()) == {
        "type": "invitation",
        "code": ada.code,
        "phase": "waiting",
        "names": ["Ada", None],
        "clock": None,
        "days": 3,
        "notebook": False,
        "lobby": True,
        "kept": False,
    }
    assert await ada.is_quiet()
    await wire.enter(type="join", code=ada.code, name="Bo")


async def test_a_stored_game_is_told_of_without_being_loaded(wire):
    ada, bo = await wire.table("hall foyer", "A resign")
    await forget_all(wire, ada, bo)
    answer = await look(wire, ada.code)
    assert (answer["phase"], answer["names"]) == ("over", ["Ada", "Bo"])
    assert wire.server.registry.dealers == {}


async def test_a_challenge_does_not_say_for_whom_and_a_withdrawn_table_is_gone(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await ada.enter(type="create", **{"for": bo.id})
    answer = await look(wire, ada.code)
    assert (answer["kept"], answer["names"]) == (True, ["Ada", None])
    await ada.expect("update", type="call_off")
    assert (await look(wire, ada.code))["code"] == "no_such_game"


async def test_it_needs_the_password_whether_or_not_the_table_is_there(serve):
    wire = await serve(password="sesame")
    ada = await wire.enter(type="create", name="Ada", password="sesame")
    assert [(await look(wire, code))["code"] for code in (ada.code, "AAAAA")] == ["wrong_password"] * 2
    assert (await look(wire, ada.code, password="sesame"))["names"] == ["Ada", None]


async def test_only_wrong_codes_count_as_guesses_and_past_the_limit_a_right_one_learns_nothing(wire):
    ada, asker = await wire.enter(type="create", name="Ada"), await wire.connect()
    answers = [
        await asker.ask(type="invitation", code=code)
        for code in [ada.code] * 25 + ["AAAAA"] * 25 + [ada.code]
    ]
    assert [answers[place]["code"] for place in (24, 25, -1)] == [ada.code, "no_such_game", "rate_limited"]

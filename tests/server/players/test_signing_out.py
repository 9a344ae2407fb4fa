import pytest
from websockets import ConnectionClosed

from tests.support.storage import forget_all
from tests.support.wire import play, sit


async def works(wire, code, token):
    return (await (await wire.connect()).ask(type="peek", code=code, token=token))["type"] == "peek"


async def is_known(wire, player):
    return (await (await wire.connect()).ask(type="hello", key=player.key))["type"] == "player"


async def second_device(wire, player):
    return await wire.player(link=(await player.expect("link", type="link"))["secret"])


async def is_sent_away(client):
    with pytest.raises(ConnectionClosed, match="4002"):
        await client.next("nothing")
    return True


async def rematch(*players):
    for player in players:
        await player.send(type="rematch", wait=True)
    for player in players:
        await player.next("seated")
        await player.next("update")


@pytest.mark.parametrize("is_in_memory", [True, False])
async def test_signing_out_ends_this_devices_key_and_tokens_alone(wire, is_in_memory):
    laptop, bo = await wire.player("Ada"), await wire.player("Bo")
    code = await sit(laptop, bo, "hall foyer")
    phone, tab = await second_device(wire, laptop), await wire.player(key=laptop.key)
    await phone.enter(type="resume", code=code)
    if not is_in_memory:
        await forget_all(wire, phone, bo)
    leaver = await wire.player(key=laptop.key)
    assert await leaver.ask(type="sign_out") == {"type": "signed_out"}
    assert await is_sent_away(tab)
    assert (await leaver.ask(type="resume", code=code))["code"] == "bad_token"
    assert [await is_known(wire, each) for each in (laptop, phone)] == [False, True]
    assert [await works(wire, code, each.seated["token"]) for each in (laptop, phone, bo)] == [
        False,
        True,
        True,
    ]


async def test_a_borrowed_laptop_is_signed_out_from_the_phone_and_follows_no_rematch(wire):
    laptop, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(laptop, bo, "", "A resign")
    first = laptop.resume
    await rematch(laptop, bo)
    phone = await second_device(wire, laptop)
    unused = (await laptop.expect("link", type="link"))["secret"]
    assert await phone.ask(type="sign_out", others=True) == {"type": "signed_out", "others": True}
    assert await is_sent_away(laptop)
    assert [await works(wire, seat["code"], seat["token"]) for seat in (first, laptop.resume)] == [
        False,
        False,
    ]
    assert (await (await wire.connect()).ask(type="hello", key="ab" * 16, link=unused))["code"] == "bad_link"
    assert (await is_known(wire, laptop), (await phone.listed())["devices"]) == (False, 1)
    await phone.enter(type="resume", code=bo.code)
    await play((phone, bo), "A start hall")


async def test_signing_out_the_others_spares_this_devices_own_tokens(wire):
    ada = await wire.player("Ada")
    await ada.enter(type="create")
    await ada.expect("signed_out", type="sign_out", others=True)
    assert await works(wire, ada.code, ada.seated["token"])


async def test_it_ends_a_private_link_that_this_device_gave_out(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    code = await sit(ada, bo, "hall foyer")
    private_link = ada.resume
    laptop = await wire.enter(**private_link)
    phone = await wire.player(key=ada.key)
    await phone.expect("signed_out", type="sign_out", others=True)
    assert await is_sent_away(laptop)
    assert not await works(wire, code, private_link["token"])
    assert (await phone.enter(type="resume", code=code))["view"]["you"]["room"] == "hall"


@pytest.mark.parametrize("use", ["peek", "record", "adopt"])
@pytest.mark.parametrize("is_in_memory", [True, False])
async def test_it_ends_this_devices_token_that_another_has_used_without_sitting_down(wire, use, is_in_memory):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "", "A resign")
    laptop = await second_device(wire, ada)
    assert (await laptop.ask(**{**ada.resume, "type": use}))["type"] != "error"
    if not is_in_memory:
        await forget_all(wire, ada, bo)
    await (await wire.player(key=ada.key)).expect("signed_out", type="sign_out", others=True)
    stranger = await wire.connect()
    for request in ("peek", "record", "resume"):
        assert (await stranger.ask(**{**ada.resume, "type": request}))["code"] == "bad_token"


async def test_a_seat_that_was_adopted_gets_a_new_token_in_its_place(wire):
    laptop, bo = await wire.table("", "A resign")
    first = laptop.resume
    await rematch(laptop, bo)
    phone = await wire.player("Ada")
    await phone.expect("adopted", **{**laptop.resume, "type": "adopt"})
    await phone.enter(**laptop.resume)
    await phone.expect("signed_out", type="sign_out", others=True)
    await phone.next("seated")
    await phone.next("update")
    assert phone.seated["token"] != laptop.seated["token"]
    assert [await works(wire, seat["code"], seat["token"]) for seat in (first, laptop.resume)] == [
        False,
        False,
    ]
    await play((phone, bo), "A start hall")


async def test_a_removed_players_token_ends_at_a_table_that_is_loaded_meanwhile(wire, monkeypatch):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "hall foyer", "A resign")
    await forget_all(wire, ada, bo)
    registry = wire.server.registry
    remove = registry.store.players.remove

    async def load_and_remove(player):
        await registry.find(ada.code)
        await remove(player)

    monkeypatch.setattr(registry.store.players, "remove", load_and_remove)
    await wire.server.remover._remove_player(ada.id)
    assert (await (await wire.connect()).ask(**ada.resume))["code"] == "bad_token"

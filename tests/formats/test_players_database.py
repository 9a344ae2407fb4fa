"""`v3` is a server's database at version 4, saved from real play. It never changes, and always opens.

`known.json` has what its players knew: their keys, a token, a topic and the tables' codes.
"""

import json
import time
from pathlib import Path

import pytest

from revolver_server.game.summary import DAY
from tests.support.ntfy import StandIn
from tests.support.storage import run_on, sql
from tests.support.wire import eventually

V3 = Path(__file__).with_name("v3")
KNOWN = json.loads((V3 / "known.json").read_text("utf-8"))


async def test_players_a_challenge_a_slow_game_an_answer_ahead_and_an_unsent_alert(serve, tmp_path):
    sql(tmp_path, (V3 / "games.sql").read_text("utf-8") + f"UPDATE games SET seated_at = {time.time():.0f};")
    async with StandIn() as ntfy:
        wire = await serve(
            data=tmp_path, password=KNOWN["password"], alerts_url=ntfy.url, public_address="den.lan"
        )
        run_on(wire, 60)
        await eventually(lambda: ntfy.posts)
    (alert,) = ntfy.posts
    assert (alert["topic"], alert["click"][-5:]) == (KNOWN["topic"], KNOWN["challenge"])
    assert "دوئل" in alert["message"]

    ada, phone = [await wire.player(key=KNOWN["keys"][device]) for device in ("Ada", "Bo's phone")]
    challenge, slow = phone.games["unfinished"]
    assert (phone.games["devices"], phone.games["alerts"]) == (2, True)
    assert (challenge["invited"], challenge["opponent"], challenge["days"]) == (True, "مریم", 7)
    assert (slow["code"], slow["time_left"]) == (KNOWN["slow"], pytest.approx(2 * DAY, abs=300))
    assert [(game["code"], game["rematch"]) for game in ada.games["finished"]] == [(KNOWN["finished"], 1)]
    standings = await ada.ask(type="standings")  # she gave the password then
    assert [(row["name"], row["won"]) for row in standings["players"]] == [("Ada", 1), ("مریم", 0)]

    await ada.enter(type="resume", code=KNOWN["slow"])
    await ada.act("listen")
    assert (await ada.next("update"))["events"][0]["room"] == "bedroom"
    bo = await wire.enter(type="resume", code=KNOWN["slow"], token=KNOWN["Bo's token"])
    assert bo.view["you"]["room"] == "kitchen"
    assert (await phone.enter(type="join", code=KNOWN["challenge"]))["view"]["phase"] == "setup"

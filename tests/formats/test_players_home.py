"""`v4` is the home that Ada and Cy share, with their server's database. It never changes, and always opens.

It was saved from real games in the line mode. Only the server's port was replaced, by the usual one.
"""

import json
import time
from pathlib import Path

from tests.support.storage import sql

V4 = Path(__file__).with_name("v4")


def test_keys_seats_and_a_muted_name(processes, tmp_path, own_home):
    data = tmp_path / "served"
    data.mkdir()
    sql(data, (V4 / "games.sql").read_text("utf-8") + f"UPDATE games SET seated_at = {time.time():.0f};")
    server = processes.server(data=data)
    own_home.mkdir()
    for sample in (V4 / "home").iterdir():
        text = sample.read_text("utf-8").replace("127.0.0.1:8765", server.address)
        (own_home / sample.name).write_text(text, "utf-8")

    status, output = processes.run("resume", "VCUED")
    assert (status, "muted" in output, "سلام" in output) == (0, True, False)

    def listed():
        status, output = processes.run("games", "--json")
        assert status == 0, output
        games = json.loads(output)
        return [tuple(game.values()) for game in games["unfinished"]], games["tally"]

    games = [("VCUED", "مریم", True, "Ada"), ("MVP3N", "Bo", False, "Cy")]
    expected = games, []  # `players.json` says that the finished game was fetched, so its replay was deleted
    assert listed() == expected
    (own_home / "players.json").rename(tmp_path / "players.json")
    assert "Kitchen" in processes.run("resume", "MVP3N", typed="where\n")[1]  # by its token alone
    (tmp_path / "players.json").replace(own_home / "players.json")
    (own_home / "seats.json").unlink()
    assert listed() == expected  # by the keys alone

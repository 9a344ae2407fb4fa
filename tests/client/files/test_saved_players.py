import json
from dataclasses import fields

import pytest

from revolver_client.files import saved_players
from revolver_client.files.saved_players import SavedPlayer

NEEDED = ("key", "server", "url", "id")


@pytest.mark.parametrize("field", [each.name for each in fields(SavedPlayer)])
def test_a_damaged_field_hides_a_key_only_if_it_is_needed_and_never_loses_it(own_home, field):
    ada = saved_players.amend(saved_players.draw("server", "ws://127.0.0.1:9/v1", "Ada"), id="1")
    stored = json.loads((own_home / "players.json").read_text())
    stored["players"][0][field] = None
    (own_home / "players.json").write_text(json.dumps(stored))
    found = [player.key for player in saved_players.named("server", "Ada")]
    assert (found, len(list(saved_players.problems()))) == (([], 1) if field in NEEDED else ([ada.key], 0))

    saved_players.draw("server", ada.url, "Bo")
    assert json.loads((own_home / "players.json").read_text())["players"][0] == stored["players"][0]

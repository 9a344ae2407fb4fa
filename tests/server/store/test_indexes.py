"""No query about players, their lists or their alerts gets slower as a table grows."""

import inspect
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from revolver_server.game.steps import Now
from revolver_server.store import schema
from revolver_server.store.alerts import StoredAlerts, Unsent
from revolver_server.store.lists import StoredLists
from revolver_server.store.players import StoredDevice, StoredLink, StoredPlayers

WHOLE_TABLE = re.compile(r"SCAN (games|players|devices|links|tokens|alerts|winners|losers)\b|AUTOMATIC")
ARGUMENTS = {
    StoredDevice: StoredDevice(1, "p", b"", None),
    StoredLink: StoredLink(b"", "p", 0, False, False),
    Unsent: Unsent(*[1] * len(Unsent._fields)),
    str: "p",
    "before": None,
    "players": ["p"],
    "alerts": [("p", "move", 0), ("p", None, 0)],
    "deadlines": {1: 1},
}


@pytest.mark.parametrize("part", [StoredLists, StoredPlayers, StoredAlerts])
def test_every_query_goes_by_an_index(tmp_path, part):
    def explain(sql, *values):
        plans[sql] = [step for *_, step in db.execute(f"EXPLAIN QUERY PLAN {sql}", values)]
        return []

    def commit(*statements):
        for sql, values in statements:
            explain(sql, *values)

    plans = {}
    database = SimpleNamespace(read=explain, read_slowly=explain, commit=commit, now=lambda: Now(0, 0))
    stored = part(database, True) if part is StoredAlerts else part(database)
    with closing(schema.open_database(tmp_path / "games.sqlite3")) as db:
        for name, method in inspect.getmembers(stored, inspect.ismethod):
            parameters = inspect.signature(method).parameters.values()
            if not name.startswith(("_", "change_")):
                result = method(*(ARGUMENTS.get(p.annotation, ARGUMENTS.get(p.name, 1)) for p in parameters))
                commit(*result if name == "raising" else ())
    assert len(plans) > 8
    assert {sql: plan for sql, plan in plans.items() if any(map(WHOLE_TABLE.search, plan))} == {}

"""A table that is in the lobby only for those whom mDNS would tell of it."""

import json
import subprocess
import sys

import pytest

from tests.support.lan import Lan

# Opens two tables, and prints whose are shown: plainly, through a proxy, and once the hosts have gone.
ASK = """
import json, sys
from websockets.sync.client import connect

def ask(socket, **frame):
    socket.send(json.dumps(frame))
    return json.loads(socket.recv(20))

def shown(**options):
    with connect(sys.argv[1], proxy=None, **options) as socket:
        return [table["name"] for table in ask(socket, type="tables")["open"]]

with connect(sys.argv[1], proxy=None) as ada, connect(sys.argv[1], proxy=None) as shy:
    ask(ada, type="create", name="Ada", lobby="lan")
    ask(shy, type="create", name="Shy", lobby="lan", listed=False)
    seen = [shown(), shown(additional_headers={"X-Forwarded-For": "198.51.100.7"})]
print(json.dumps([*seen, shown()]))
"""


@pytest.mark.parametrize(
    ("address", "options", "is_shown"),
    [
        ("198.51.100.2/24", [], True),
        ("203.0.113.2/24", [], False),
        ("198.51.100.2/24", ["--public-address", "noir.example"], False),
        ("198.51.100.2/24", ["--no-discovery"], False),
    ],
    ids=["a neighbour", "another network", "a public address", "no discovery"],
)
def test_who_is_shown_it(processes, address, options, is_shown):
    with Lan() as lan:
        host, guest = lan.machine("198.51.100.1/24"), lan.machine(address)
        for machine in (host, guest):
            machine.ip("route add default dev eth0")
        processes.piped("serve", *options, **host.user).expect("8765")
        command = [*guest.inside, sys.executable, "-c", ASK, "ws://198.51.100.1:8765/v1"]
        assert json.loads(subprocess.check_output(command)) == [["Ada"] * is_shown, [], []]

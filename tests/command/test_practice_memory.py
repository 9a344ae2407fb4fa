"""Separate runs of `practice` teach the computer a player's habits, through this home's replays."""

import pickle
import sys
from contextlib import closing
from functools import partial

from revolver_server.bots import make_bot
from revolver_server.game.match import Match
from revolver_server.store.folder import DATABASE
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.store.schema import read_only
from revolver_shared.wire.actions import Action
from tests.support.processes import wait_until
from training.duels import duel, score
from training.opponents.loops import Echoer

MANSION = standard_mansion()

# The real program, which also writes down the memory that its computer player is given.
OVERSEEN = """
import pathlib, pickle, runpy
from revolver_server import bots
make_bot = bots.make_bot
def noted(*terms):
    pathlib.Path("memory.part").write_bytes(pickle.dumps(terms[-1]))
    pathlib.Path("memory.part").replace("memory")
    return make_bot(*terms)
bots.make_bot = noted
runpy.run_module("revolver_noir", run_name="__main__")
"""


def stored_match(data):
    """The one game under that folder, as its server has saved it so far."""
    with closing(read_only(next(data.rglob(DATABASE)))) as db:
        match = Match(MANSION, db.execute("SELECT coin FROM games").fetchone()[0])
        for seat, kind, room in db.execute("SELECT seat, kind, room FROM actions ORDER BY seq"):
            match.act(seat, Action(kind, room))
    return match


def practise_the_loop(processes, run):
    """Types each action of the loop into the line mode. The runs share their home, and no server's folder."""
    data, player = processes.folder / f"run{run}", Echoer(MANSION, 0, run)
    game = processes.piped("practice", "--level", 6, "--data", data)
    game.expect("You can: start")

    def when_due(number):
        match = stored_match(data)
        return match if match.game.over or (match.numbers[0] == number and 0 in match.to_act()) else None

    number = 1
    while not (match := wait_until(partial(when_due, number), lambda: game.output)).game.over:
        game.type(" ".join(filter(None, player.choose(match.view(0), []))))
        number += 1
    assert game.finish() == 0


def memory_in(processes, *command, typed=""):
    noted = processes.folder / "memory"
    noted.unlink(missing_ok=True)
    game = processes.piped(*command, program=(sys.executable, "-c", OVERSEEN))
    game.type(*typed)
    wait_until(noted.exists, lambda: game.output)
    assert game.finish() == 0
    return pickle.loads(noted.read_bytes())


def test_five_runs_are_enough_to_learn_the_loop_and_a_resumed_game_remembers_them_too(processes):
    for run in range(5):
        practise_the_loop(processes, run)
    (processes.folder / "home" / "replays" / "damaged.json").write_text("{")
    memory = memory_in(processes, "practice", "--level", 6)
    assert memory_in(processes, "resume", typed=["start hall", "end turn", "answer library"] * 2) == memory

    players = Echoer, partial(make_bot, 6, memory=memory)
    assert (
        score([duel(MANSION, players, 1, number) for number in range(120)]) < 0.2
    )  # with no memory it is 0.4

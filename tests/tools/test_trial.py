"""The image and Wine are tried outside the suite. This keeps the steps that they take in working order."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tools import trial

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the trial is driven from Unix")


def run_trial(data):
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.defpath))
    env = os.environ | {"PATH": path, "REVOLVER_DATA": str(data)}
    script = Path(trial.__file__).read_bytes()
    return subprocess.run([sys.executable, "-"], input=script, env=env, capture_output=True)


def test_a_game_is_played_out_from_its_backup(tmp_path):
    result = run_trial(tmp_path / "data")
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"played the game out" in result.stdout


def test_a_folder_with_games_in_it_is_left_alone(tmp_path):
    (tmp_path / "games.sqlite3").write_text("precious")
    result = run_trial(tmp_path)
    assert (result.returncode, b"is not empty" in result.stderr) == (1, True)
    assert (tmp_path / "games.sqlite3").read_text() == "precious"

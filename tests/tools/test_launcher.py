"""run.py, with real interpreters, venv and pip, on a copy of the project."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import hatchling
import pytest

from tests.support.processes import wait_until
from tools.wine_setup import copy_project

pytestmark = pytest.mark.skipif(os.name == "nt", reason="python -m tools.wine tries run.py on Windows")

ROOT = Path(__file__).parents[2]
PYTHON = Path(sysconfig.get_config_var("BINDIR"), f"python{sysconfig.get_python_version()}")
INSTALLING = "Installing into .venv"
# In place of the game: what it was told, and which copy of it runs.
GAME = (
    "import os, sys; print(os.environ['REVOLVER_COMMAND'], sys.argv[1:], __file__, sep='\\n')\n"
    "sys.exit(7 if sys.argv[1:] == ['fail'] else 0)"
)


def environment(**more):
    """pip finds the build tools and the dependencies in this environment, and needs no network."""
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_DEPS": "1"}
    return {**os.environ, **offline, "PYTHONPATH": str(Path(hatchling.__file__).resolve().parents[1]), **more}


def start(*command, cwd, **env):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        command, cwd=cwd, env=environment(**env), encoding="utf-8", start_new_session=True, **pipes
    )


def run(*command, cwd, **env):
    process = start(*command, cwd=cwd, **env)
    said, complaints = process.communicate()
    assert "Traceback" not in complaints, complaints
    return subprocess.CompletedProcess(command, process.returncode, said.splitlines(), complaints)


def project_in(folder):
    copy_project(ROOT, folder)
    (folder / "client/revolver_noir/__main__.py").write_text(GAME)
    return folder


def find_python(version):
    installed = sorted(Path.home().glob(f".pyenv/versions/{version}.*/bin/python"))
    for python in filter(None, [*installed, shutil.which(f"python{version}")]):
        if subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    pytest.skip(f"no Python {version} here")


@pytest.mark.parametrize("version", ["2.7", "3.6", "3.8", "3.10"])
def test_an_old_python_is_told_the_version_needed(version):
    result = run(find_python(version), "run.py", cwd=ROOT, PYTHONPATH="")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Revolver Noir needs Python 3.11 or later, and this is {version}.")


def test_two_first_runs_at_once_install_once_and_a_persian_folder_works_in_any_locale(tmp_path):
    project = project_in(tmp_path / "اسلحه سیاه")
    both = [start(PYTHON, "run.py", cwd=project) for _ in range(2)]
    complaints = "".join(process.communicate()[1] for process in both)
    assert ([process.returncode for process in both], complaints.count(INSTALLING)) == ([0, 0], 1)

    # Failing to get the development tools does not cost the game.
    offline = run(PYTHON, "run.py", "lint", cwd=project, PIP_NO_BUILD_ISOLATION="1", PIP_FIND_LINKS="")
    assert (offline.returncode, "The installation failed" in offline.stderr) == (1, True)

    result = run(PYTHON, "run.py", "fail", cwd=project, LC_ALL="C")
    assert (result.returncode, result.stderr, result.stdout[1]) == (7, "", "['fail']")

    def advice(*command, cwd, path):
        return run(*command, cwd=cwd, PATH=str(path)).stdout[0]

    assert advice(PYTHON.name, "run.py", cwd=project, path=PYTHON.parent) == f"{PYTHON.name} run.py"
    assert advice(PYTHON, "./run.py", cwd=project, path=PYTHON.parent) == f"{PYTHON.name} ./run.py"
    assert advice(PYTHON, "اسلحه سیاه/run.py", cwd=tmp_path, path=tmp_path) == f"{PYTHON} 'اسلحه سیاه/run.py'"


def test_it_installs_again_after_a_kill_a_move_and_the_loss_of_its_python(tmp_path):
    project = project_in(tmp_path / "game")

    def installs_and_plays():
        result = run(PYTHON, "run.py", cwd=project)
        assert (result.returncode, INSTALLING in result.stderr) == (0, True), result.stderr
        assert result.stdout[2] == str(project / "client/revolver_noir/__main__.py")

    cut_short = start(PYTHON, "run.py", cwd=project)
    wait_until(lambda: list(project.glob(".venv/lib/*/site-packages/pip/__init__.py")))
    os.killpg(cut_short.pid, signal.SIGKILL)
    cut_short.communicate()
    installs_and_plays()

    project = project.rename(tmp_path / "moved")
    installs_and_plays()
    assert str(project) in (project / ".venv/bin/revolver-noir").read_text()

    for link in project.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(tmp_path / "removed")
    installs_and_plays()


def test_an_upgraded_python_installs_again_but_a_changed_project_keeps_other_packages(tmp_path):
    newer = find_python("3.13" if sys.version_info[:2] != (3, 13) else "3.12")
    project = project_in(tmp_path / "game")
    assert run(PYTHON, "run.py", cwd=project).returncode == 0
    (packages,) = project.glob(".venv/lib/*/site-packages")
    (packages / "added_by_hand.py").touch()
    with (project / "pyproject.toml").open("a") as settings:
        settings.write("# changed\n")
    assert INSTALLING in run(PYTHON, "run.py", cwd=project).stderr
    assert (packages / "added_by_hand.py").exists()

    (project / ".venv/bin/python").unlink()
    (project / ".venv/bin/python").symlink_to(newer)
    result = run(PYTHON, "run.py", cwd=project)
    assert (result.returncode, INSTALLING in result.stderr) == (0, True), result.stderr
    assert run(newer, "run.py", cwd=project).stderr == ""

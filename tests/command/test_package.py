import os
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


def test_a_wheel_built_from_the_sdist_plays_outside_the_checkout(processes, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        contents.extractall(tmp_path / "site")
    packages = {path.name for path in (tmp_path / "site").iterdir() if path.suffix != ".dist-info"}
    assert packages == {
        "revolver_noir",
        "revolver_client",
        "revolver_web",
        "revolver_server",
        "revolver_shared",
    }

    # -S leaves out the link to the checkout, and the path brings back only the dependencies.
    path = os.pathsep.join(
        (str(tmp_path / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib"))
    )
    program = (sys.executable, "-S", "-m", "revolver_noir")
    status, output = processes.run(
        "practice", "--level", "hard", typed="start hall\nresign\n", program=program, PYTHONPATH=path
    )
    assert (status, "on level 6" in output, "You lose" in output) == (0, True, True)


def test_the_images_pins_meet_the_packages_needs():
    lines = (ROOT / "deploy/requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    on_linux = [need for need in needs if not need.marker or need.marker.evaluate({"sys_platform": "linux"})]
    assert [need.name for need in on_linux if pins.get(need.name, "0") not in need.specifier] == []

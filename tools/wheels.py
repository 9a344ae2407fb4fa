"""Asks pip whether every dependency that needs a wheel has one, on each supported system and Python.

python -m tools.wheels
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
NEED_NO_COMPILER = ("rcssmin", "rjsmin", "zeroconf")  # their sources install as plain Python


class System(NamedTuple):
    sys_platform: str
    machine: str
    tags: tuple[str, ...]


def debian(machine: str) -> System:
    return System("linux", machine, tuple(f"manylinux_2_{glibc}_{machine}" for glibc in range(17, 37)))


WINDOWS = System("win32", "AMD64", ("win_amd64",))
SYSTEMS = {
    "Debian 12, x64": debian("x86_64"),
    "Debian 12, ARM": debian("aarch64"),
    "Windows, x64": WINDOWS,
    "Windows, ARM": System("win32", "ARM64", ("win_arm64",)),
    "macOS 13, Intel": System("darwin", "x86_64", ("macosx_13_0_x86_64",)),
    "macOS 13, ARM": System("darwin", "arm64", ("macosx_13_0_arm64",)),
}


def dependencies(system: System, python: str, project: Path = ROOT) -> list[str]:
    """pip would judge each marker by this machine, so they are judged here."""
    there = {
        "sys_platform": system.sys_platform,
        "platform_machine": system.machine,
        "python_version": python,
    }
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    listed = settings["project"]["dependencies"]
    needs = [need for need in map(Requirement, listed) if not need.marker or need.marker.evaluate(there)]
    return [str(need).partition(";")[0] for need in needs]


def download(needs: list[str], system: System, python: str, folder: Path) -> str | None:
    """Returns pip's complaint, if it has one."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", f"--dest={folder}"]
    target = [f"--python-version={python}", *(f"--platform={tag}" for tag in system.tags)]
    result = subprocess.run([*pip, *target, *needs], capture_output=True, text=True)
    return result.stderr.strip().splitlines()[-1] if result.returncode else None


def main() -> int:
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, system in SYSTEMS.items():
            for python in PYTHONS:
                needs = [
                    need for need in dependencies(system, python) if not need.startswith(NEED_NO_COMPILER)
                ]
                complaint = download(needs, system, python, Path(folder))
                print(f"{name}, Python {python}: {complaint or 'no compiler is needed'}", flush=True)
                faults += complaint is not None
    return min(faults, 1)


if __name__ == "__main__":
    sys.exit(main())

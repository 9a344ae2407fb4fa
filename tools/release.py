"""The last release, taken from git history, to try the present code against."""

import subprocess
import sys
import zipfile
from pathlib import Path

RELEASE = "9aa97dc"
ROOT = Path(__file__).parent.parent


class NoHistory(Exception):
    """The release cannot be had from this copy of the project."""


def check_out_release(folder: Path) -> Path:
    archive = folder / "release.zip"
    try:
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(f"commit {RELEASE} is not in git history here") from None
    return _unzipped(archive, folder / "source")


def install_release(folder: Path) -> Path:
    """Returns the folder to put on `PYTHONPATH`. Its dependencies are those of this environment."""
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", str(folder)]
    subprocess.run(build, cwd=check_out_release(folder), check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    return _unzipped(wheel, folder / "site")


def _unzipped(archive: Path, folder: Path) -> Path:
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(folder)
    return folder

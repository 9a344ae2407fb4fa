"""Builds the Dockerfile, and runs tools/trial.py in the image: a game, a backup and a restore.

python -m tools.image [--folder DIR]

It uses Docker where an engine answers. Otherwise it needs root on Debian, with buildah and debootstrap,
and builds on a stand-in for the base image, so that no image registry is needed.
"""

import argparse
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).parent.parent
TRIAL = Path(__file__).with_name("trial.py")
IMAGE = "revolver-noir-trial"
DEBIAN_WITH_PYTHON = {"3.11": "bookworm", "3.13": "trixie"}


def run(*command: str | Path, typed: bytes = b"") -> None:
    subprocess.run(command, input=typed, check=True)


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def has_docker_engine() -> bool:
    is_installed = shutil.which("docker") is not None
    return is_installed and subprocess.run(["docker", "info"], capture_output=True).returncode == 0


def try_with_docker() -> None:
    as_in_compose = ("--read-only", "--tmpfs=/tmp", "--cap-drop=ALL", "--security-opt=no-new-privileges:true")
    run("docker", "build", "--tag", IMAGE, ROOT)
    start = ("docker", "run", "--rm", "--interactive", "--network=none", *as_in_compose)
    run(*start, "--entrypoint=python", IMAGE, "-", typed=TRIAL.read_bytes())


def try_with_buildah(folder: Path) -> None:
    if not (shutil.which("buildah") and shutil.which("debootstrap") and os.geteuid() == 0):
        sys.exit("No Docker engine answers. Start one, or install buildah and debootstrap and run as root.")
    base, python = re.findall(r"^FROM (python:([\d.]+)\S*)", (ROOT / "Dockerfile").read_text(), re.M)[0]
    files = stand_in(folder, DEBIAN_WITH_PYTHON[python])
    os.environ["BUILDAH_ISOLATION"] = "chroot"  # which needs no container runtime
    with tempfile.TemporaryDirectory(dir=folder) as store:
        buildah = ("buildah", f"--root={store}/root", f"--runroot={store}/run", "--storage-driver=vfs")
        empty = output_of(*buildah, "from", "scratch")
        run(*buildah, "add", "--quiet", empty, files, "/")
        run(*buildah, "config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", "--env=LANG=C.UTF-8", empty)
        run(*buildah, "commit", "--quiet", "--rm", empty, base)
        run(*buildah, "build", "--pull-never", "--format=docker", "--tag", IMAGE, ROOT)
        container = output_of(*buildah, "from", "--pull-never", IMAGE)
        run(*buildah, "run", container, "--", "python", "-", typed=TRIAL.read_bytes())


def stand_in(folder: Path, release: str) -> Path:
    """A minimal Debian with Python and pip, which uses this machine's mirrors and certificates."""
    files = folder / release
    if not files.exists():
        draft = folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        mirrors = output_of("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
        packages = "--include=python-is-python3,python3-pip,python3-venv"
        run("debootstrap", "--variant=minbase", packages, release, draft, *mirrors[:1])
        shutil.rmtree(draft / "var/cache/apt")
        draft.rename(files)
    settings = ["[global]"]
    if certificates := ssl.get_default_verify_paths().cafile:
        shutil.copy(certificates, files / "etc/pip.crt")
        settings.append("cert = /etc/pip.crt")
    if indexes := re.findall(r"\.index-url='(.*)'", output_of(sys.executable, "-m", "pip", "config", "list")):
        settings.append(f"index-url = {os.environ.get('PIP_INDEX_URL', indexes[-1])}")
    (files / "etc/pip.conf").write_text("\n".join(settings))
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = user_cache_path("revolver-noir") / "image"
    parser.add_argument("--folder", type=Path, default=default, help="where the stand-in is kept")
    folder = parser.parse_args().folder.resolve()
    try:
        if has_docker_engine():
            try_with_docker()
            print("The image works, under Docker.")
        else:
            folder.mkdir(parents=True, exist_ok=True)
            try_with_buildah(folder)
            print("The image works, under buildah on a stand-in base.")
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

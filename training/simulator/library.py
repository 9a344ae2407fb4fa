"""Compiles the C sources, once a process, and loads them."""

import ctypes
import functools
import os
import subprocess
import tempfile
from pathlib import Path

# No -march=native: with AVX-512, gcc 12 miscounts the bits of a constant, and the odds come out wrong.
FLAGS = ["-O3", "-shared", "-fPIC", "-Wall", "-Wno-psabi"]


class BuildError(Exception):
    """The simulator could not be compiled."""


@functools.cache
def library() -> ctypes.CDLL:
    compiler = os.environ.get("CC", "cc")
    sources = sorted(Path(__file__).parent.glob("*.c"))
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "simulator.so"
        try:
            subprocess.run(
                [compiler, *FLAGS, *sources, "-o", built, "-lm"], check=True, capture_output=True, text=True
            )
        except OSError as error:
            raise BuildError(f"the simulator needs gcc or clang, and {compiler!r} cannot be run") from error
        except subprocess.CalledProcessError as error:
            raise BuildError(f"{compiler} could not compile the simulator:\n{error.stderr}") from error
        return ctypes.CDLL(str(built))

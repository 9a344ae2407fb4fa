"""Compiles the C sources, once a process, and loads them."""

import ctypes
import functools
import os
import subprocess
import tempfile
from pathlib import Path

from training.refusal import Refusal

SOURCE = Path(__file__).with_name("kernels.c")
# No -march=native: with AVX-512, gcc 12 miscounts the bits of a constant, and the odds come out wrong.
C_FLAGS = ["-O3", "-fno-math-errno", "-shared", "-fPIC", "-Wall"]
CUDA_FLAGS = ["-O3", "--use_fast_math", "-arch=native", "-shared", "-Xcompiler=-fPIC", "-x=cu"]


@functools.cache
def library(cuda: bool = False) -> ctypes.CDLL:
    if cuda:
        return _built(os.environ.get("NVCC", "nvcc"), "nvcc", *CUDA_FLAGS, SOURCE)
    return _built(os.environ.get("CC", "cc"), "gcc or clang", *C_FLAGS, SOURCE, "-lm")


def _built(compiler: str, needed: str, *arguments: str | Path) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "simulator.so"
        try:
            subprocess.run([compiler, *arguments, "-o", built], check=True, capture_output=True, text=True)
        except OSError as error:
            raise Refusal(f"the simulator needs {needed}, and {compiler!r} cannot be run") from error
        except subprocess.CalledProcessError as error:
            raise Refusal(f"{compiler} could not compile the simulator:\n{error.stderr}") from error
        return ctypes.CDLL(str(built))

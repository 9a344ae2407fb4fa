"""Runs the simulator and the updates on a processor, or on an NVIDIA GPU."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import cache

import torch

from training.refusal import Refusal
from training.simulator.batch import ROWS_A_TABLE, Array, Batch


class TorchBatch(Batch):
    """A batch that keeps its memory in tensors on the device."""

    def __init__(self, device: str, count: int, seed: int, **numbers: float) -> None:
        self.device, self.cuda = device, device == "cuda"
        super().__init__(count, seed, ROWS_A_TABLE, **numbers)

    def _zeros(self, kind: str, *shape: int) -> Array:
        return torch.zeros(shape, dtype=getattr(torch, kind), device=self.device)

    def _array(self, array: Array) -> Array:
        return torch.tensor(array, device=self.device)

    def _address(self, array: Array) -> int:
        return int(array.data_ptr())

    def _stream(self) -> int:
        return int(torch.cuda.current_stream().cuda_stream) if self.cuda else 0


def prepare(device: str, seed: int) -> None:
    """Seeds torch, and sets it up for the device. Call it before anything is put there."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    if device == "cuda":
        if not torch.cuda.is_available():
            raise Refusal("torch finds no CUDA device; leave out --device to train on the processor")
        torch.set_float32_matmul_precision("high")
        torch.cuda.synchronize()
        torch.cuda.set_stream(torch.cuda.Stream())  # the default one cannot be recorded
    elif sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # By default glibc hands each batch's memory back to the system, and faults it in again.
        trim_threshold, mmap_threshold = -1, -3
        mallopt(trim_threshold, 2**30)
        mallopt(mmap_threshold, 2**25)


def side_by_side(tasks: Sequence[Callable[[], None]], device: str) -> None:
    """Runs tasks that do not depend on each other. An optimiser alone would leave most of a GPU idle."""
    if device != "cuda":
        for task in tasks:
            task()
        return
    main, streams = torch.cuda.current_stream(), _streams(len(tasks))
    for task, stream in zip(tasks, streams, strict=True):
        stream.wait_stream(main)
        with torch.cuda.stream(stream):
            task()
    for stream in streams:
        main.wait_stream(stream)


@cache
def _streams(count: int) -> list[torch.cuda.Stream]:
    return [torch.cuda.Stream() for _ in range(count)]


def repeat(update: Callable[[], None], times: int, device: str) -> None:
    """Runs the update so many times.

    A GPU replays a recording of it, as it would otherwise wait for Python. So it may change only tensors.
    """
    update()
    if device == "cuda" and times > 1:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=torch.cuda.current_stream()):
            update()
        update = graph.replay
    for _ in range(times - 1):
        update()
    if device == "cuda":
        torch.cuda.synchronize()

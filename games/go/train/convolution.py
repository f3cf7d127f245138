"""Gives PyTorch the ReLU and 3x3 convolution of convolution.cpp, which are for 32-bit floats on a CPU."""

import ctypes
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

CHANNEL_MULTIPLE = 16
# Lavin and Gray's G, applied to both the rows and the columns of a filter. It is by the span of a tile.
G = torch.tensor([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
TAPS_TO_TERMS = {span: torch.kron(G[:span + 2], G[:span + 2]) for span in (3, 4)}


def best_span(size: int) -> int:
    """The side of the tiles that cover the board with the fewest terms."""
    return min(TAPS_TO_TERMS, key=lambda span: math.ceil(size / span) * (span + 2))


def channels_last(x: Tensor) -> Tensor:
    return x.permute(0, 2, 3, 1).contiguous()


class Kernels:
    def __init__(self, library: Path, threads: int) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.threads = threads
        self.pool = ThreadPoolExecutor(threads)

    def suit(self, x: Tensor, weight: Tensor) -> bool:
        channels = x.shape[1]
        return (x.device.type == "cpu" and x.dtype == torch.float32 and weight.shape == (channels, channels, 3, 3)
                and channels % CHANNEL_MULTIPLE == 0)

    def convolve(self, x: Tensor, weight: Tensor, bias: Tensor, skipped: Tensor | None) -> Tensor:
        filters = TAPS_TO_TERMS[best_span(x.shape[-1])] @ weight.permute(2, 3, 1, 0).reshape(9, -1)
        skipped = None if skipped is None else channels_last(skipped)
        return Convolution.apply(self, channels_last(x), filters, bias, skipped).permute(0, 3, 1, 2)

    def run(self, name: str, inputs: Tensor, arguments: Callable[[int, slice], list[Tensor | None]]) -> None:
        """Splits the boards among the threads. `arguments` takes a thread's number and its boards."""
        count, size, _, channels = inputs.shape

        def run_part(number: int) -> None:
            part = slice(count * number // self.threads, count * (number + 1) // self.threads)
            pointers = [ctypes.c_void_p(None if tensor is None else tensor.data_ptr())
                        for tensor in (inputs[part], *arguments(number, part))]
            getattr(self.library, name)(part.stop - part.start, size, channels, best_span(size), *pointers)

        others = self.pool.map(run_part, range(1, self.threads))
        run_part(0)
        list(others)


class Convolution(torch.autograd.Function):
    """Channels are the last dimension, and the filters are already transformed into terms."""

    @staticmethod
    def forward(context: Any, kernels: Kernels, inputs: Tensor, filters: Tensor, bias: Tensor,
                skipped: Tensor | None) -> Tensor:
        context.kernels = kernels
        context.save_for_backward(inputs, filters)
        outputs = torch.empty_like(inputs)
        kernels.run("convolve", inputs,
                    lambda _, part: [filters, bias, None if skipped is None else skipped[part], outputs[part]])
        return outputs

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[None, Tensor, Tensor, Tensor, Tensor | None]:
        inputs, filters = context.saved_tensors
        channels = inputs.shape[-1]
        slopes = slopes.contiguous()
        turned = filters.view(-1, channels, channels).mT.contiguous()
        input_slopes = torch.zeros_like(inputs)
        filter_slopes = torch.zeros(context.kernels.threads, *filters.shape)
        bias_slopes = torch.zeros(context.kernels.threads, channels)
        context.kernels.run("convolve_back", inputs, lambda number, part: [
            turned, slopes[part], input_slopes[part], filter_slopes[number], bias_slopes[number]])
        skips = context.needs_input_grad[-1]
        return None, input_slopes, filter_slopes.sum(0), bias_slopes.sum(0), slopes if skips else None

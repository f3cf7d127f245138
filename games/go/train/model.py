"""The network that is trained, and its file: a KataGo model of version 8, which the engine reads like any other."""

import gzip
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from convolution import Kernels
from samples import GLOBALS, PLANES

POOLED_CHANNELS = 16
POLICY_CHANNELS = 16
VALUE_CHANNELS = 32
VALUE_HIDDEN = 48
POOLING_PERIOD = 3  # in blocks
# There is no batch normalisation, so every output, and whatever is added to the trunk, starts small.
RELU_GAIN = 1.4
SMALL_GAIN = 0.2

# A piece of the file: a line of text, fixed numbers, or a view of a parameter in the file's order.
Entries = Iterator[str | bytes | Tensor]


def binary(numbers: Tensor) -> bytes:
    return b"@BIN@" + bytes(numbers.detach().cpu().numpy().astype("<f4").tobytes()) + b"\n"


class Linear(nn.Module):
    """A convolution, or a dense layer if `kernel` is 0. `hidden` tells the optimiser which rule to use."""

    kernels: Kernels | None = None  # used instead of PyTorch's where they suit

    def __init__(self, inputs: int, outputs: int, kernel: int = 0, gain: float = 1, hidden: bool = True) -> None:
        super().__init__()
        self.kernel = kernel
        self.hidden = hidden
        weight = torch.randn((outputs, inputs, kernel, kernel) if kernel else (outputs, inputs))
        weight *= gain / math.sqrt(weight[0].numel())
        self.weight = nn.Parameter(weight.contiguous(memory_format=torch.channels_last) if kernel else weight)

    def forward(self, x: Tensor, bias: Tensor | None = None) -> Tensor:
        if not self.kernel:
            return functional.linear(x, self.weight, bias)
        bias = None if bias is None else bias.to(x.dtype)
        return functional.conv2d(x, self.weight.to(x.dtype), bias, padding=self.kernel // 2)

    def after_relu(self, x: Tensor, bias: Tensor, skipped: Tensor | None = None) -> Tensor:
        """Adds `skipped`, a residual block's input, to the result."""
        if self.kernels and self.kernels.suit(x, self.weight):
            return self.kernels.convolve(x, self.weight, bias, skipped)
        return self(x.relu(), bias) if skipped is None else skipped + self(x.relu(), bias)

    def entries(self) -> Entries:
        outputs, inputs = self.weight.shape[:2]
        name = {0: "dense", 1: "pointwise", 3: "convolution", 5: "stem"}[self.kernel]
        if self.kernel:
            yield f"{name} {self.kernel} {self.kernel} {inputs} {outputs} 1 1"
        else:
            yield f"{name} {inputs} {outputs}"
        yield self.weight.permute(2, 3, 1, 0) if self.kernel else self.weight.T


def output_layer(inputs: int, outputs: int, kernel: int = 0) -> Linear:
    return Linear(inputs, outputs, kernel, SMALL_GAIN, hidden=False)


def new_bias(width: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(width))


def relu_entries(bias: Tensor) -> Entries:
    """The format has a bias before a ReLU only as a batch normalisation, here of mean 0 and variance 1."""
    width = len(bias)
    yield from (f"norm {width} 1e-20 0 1", binary(torch.zeros(width)) + binary(torch.ones(width)), bias, "relu")


def global_pool(x: Tensor, with_maximum: bool) -> Tensor:
    """The same as `pool` in games/go/network/layers.h."""
    size_offset = (x.shape[-1] - 14) / 10
    x = x.float()
    mean = x.mean((2, 3))
    third = functional.adaptive_max_pool2d(x, 1).flatten(1) if with_maximum else mean * (size_offset**2 - 0.1)
    return torch.cat([mean, mean * size_offset, third], 1)


def add_to_points(x: Tensor, rows: Tensor) -> Tensor:
    return x + rows.to(x.dtype)[:, :, None, None]


class PoolingBias(nn.Module):
    """Pools some channels over the whole board, and turns them into a bias for every point."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.convolution = Linear(inputs, POOLED_CHANNELS, 1)
        self.bias = new_bias(POOLED_CHANNELS)
        self.to_bias = output_layer(3 * POOLED_CHANNELS, outputs)

    def forward(self, x: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Returns `target` with the bias added, and the pooled channels."""
        pooled = global_pool(self.convolution(x, self.bias).relu_(), with_maximum=True)
        return add_to_points(target, self.to_bias(pooled)), pooled

    def entries(self) -> Entries:
        yield from (*self.convolution.entries(), *relu_entries(self.bias), *self.to_bias.entries())


class Block(nn.Module):
    def __init__(self, index: int, channels: int) -> None:
        super().__init__()
        self.index = index
        self.first_bias = new_bias(channels)
        self.first = Linear(channels, channels, 3, RELU_GAIN)
        self.pooling = PoolingBias(channels, channels) if index % POOLING_PERIOD == 1 else None
        self.second_bias = new_bias(channels)
        self.second = Linear(channels, channels, 3, SMALL_GAIN)

    def forward(self, trunk: Tensor, next_bias: Tensor) -> Tensor:
        """`trunk` includes `first_bias`, and the result includes `next_bias`: a convolution adds one for free."""
        middle = self.first.after_relu(trunk, self.second_bias)
        if self.pooling:
            middle, _ = self.pooling(trunk.relu(), middle)
        return self.second.after_relu(middle, next_bias - self.first_bias, trunk)

    def entries(self) -> Entries:
        yield f"{'gpool' if self.pooling else 'ordinary'}_block block{self.index}"
        yield from (*relu_entries(self.first_bias), *self.first.entries())
        if self.pooling:
            yield from self.pooling.entries()
        yield from (*relu_entries(self.second_bias), *self.second.entries())


class Outputs(NamedTuple):
    policy: Tensor  # logits; the pass follows the last point
    result: Tensor  # logits of a win, a loss and no result
    scores: Tensor  # the mean score, its deviation, the lead, and one that is unused
    ownership: Tensor  # before tanh


class Model(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.shape = (blocks, channels)
        self.samples_seen = 0
        self.stem = Linear(PLANES, channels, 5, hidden=False)
        self.from_globals = output_layer(GLOBALS, channels)
        self.blocks = nn.ModuleList(Block(index, channels) for index in range(blocks))
        self.last_bias = new_bias(channels)

        self.policy = Linear(channels, POLICY_CHANNELS, 1)
        self.policy_pooling = PoolingBias(channels, POLICY_CHANNELS)
        self.policy_bias = new_bias(POLICY_CHANNELS)
        self.to_moves = output_layer(POLICY_CHANNELS, 1, 1)
        self.to_pass = output_layer(3 * POOLED_CHANNELS, 1)

        self.value = Linear(channels, VALUE_CHANNELS, 1)
        self.value_bias = new_bias(VALUE_CHANNELS)
        self.hidden = Linear(3 * VALUE_CHANNELS, VALUE_HIDDEN)
        self.hidden_bias = new_bias(VALUE_HIDDEN)
        self.to_result = output_layer(VALUE_HIDDEN, 3)
        self.result_bias = new_bias(3)
        self.to_scores = output_layer(VALUE_HIDDEN, 4)
        self.scores_bias = new_bias(4)
        self.to_ownership = output_layer(VALUE_CHANNELS, 1, 1)

    def forward(self, planes: Tensor, global_inputs: Tensor) -> Outputs:
        """The convolutions run in the precision of `planes`."""
        biases = [block.first_bias for block in self.blocks] + [self.last_bias]
        trunk = add_to_points(self.stem(planes), self.from_globals(global_inputs, biases[0]))
        for block, next_bias in zip(self.blocks, biases[1:]):
            trunk = block(trunk, next_bias)
        trunk = trunk.relu()

        moves, pooled = self.policy_pooling(trunk, self.policy(trunk, self.policy_bias))
        policy = torch.cat([self.to_moves(moves.relu()).flatten(1).float(), self.to_pass(pooled)], 1)
        points = self.value(trunk, self.value_bias).relu_()
        hidden = self.hidden(global_pool(points, with_maximum=False), self.hidden_bias).relu()
        return Outputs(policy, self.to_result(hidden, self.result_bias), self.to_scores(hidden, self.scores_bias),
                       self.to_ownership(points).flatten(1).float())

    def entries(self) -> Entries:
        blocks, channels = self.shape
        yield f"qiguan-b{blocks}-c{channels}-s{self.samples_seen}"
        yield f"8 {PLANES} {GLOBALS}"
        yield f"trunk {blocks} {channels} {channels} {channels} {POOLED_CHANNELS} {POOLED_CHANNELS}"
        for layer in (self.stem, self.from_globals, *self.blocks):
            yield from layer.entries()
        yield from relu_entries(self.last_bias)
        yield from ("policy", *self.policy.entries(), *self.policy_pooling.entries(), *relu_entries(self.policy_bias))
        yield from (*self.to_moves.entries(), *self.to_pass.entries())
        yield from ("value", *self.value.entries(), *relu_entries(self.value_bias))
        yield from (*self.hidden.entries(), f"bias {VALUE_HIDDEN}", self.hidden_bias, "relu")
        yield from (*self.to_result.entries(), "bias 3", self.result_bias)
        yield from (*self.to_scores.entries(), "bias 4", self.scores_bias, *self.to_ownership.entries())


@torch.no_grad()
def grow(model: Model, blocks: int, channels: int) -> Model:
    """A model at least as large that computes the same function, as nothing old reads the new channels yet."""
    grown = Model(max(blocks, model.shape[0]), max(channels, model.shape[1]))
    grown.samples_seen = model.samples_seen
    for block in grown.blocks[model.shape[0]:]:
        block.second.weight.zero_()
    for name, old in model.named_parameters():
        kept = grown.get_parameter(name)[:len(old)].zero_()
        (kept if old.dim() == 1 else kept[:, :old.shape[1]]).copy_(old)
    return grown


def encode(entry: str | bytes | Tensor) -> bytes:
    if isinstance(entry, str):
        return entry.encode() + b"\n"
    return entry if isinstance(entry, bytes) else binary(entry)


def save(model: Model, path: Path) -> None:
    """Replaces the file in one step, so that an interrupted run never leaves half of one."""
    temporary = path.with_name(path.name + ".new")
    temporary.write_bytes(gzip.compress(b"".join(map(encode, model.entries())), mtime=0))
    temporary.replace(path)


@torch.no_grad()
def load(path: Path) -> Model:
    data = gzip.decompress(path.read_bytes())
    foreign = ValueError(f"{path} was not made by this trainer.")
    name = re.match(rb"qiguan-b(\d+)-c(\d+)-s(\d+)\n", data)
    if not name or int(name[1]) * int(name[2]) ** 2 > len(data):
        raise foreign
    model = Model(int(name[1]), int(name[2]))
    model.samples_seen = int(name[3])
    if sum(len(encode(entry)) for entry in model.entries()) != len(data):
        raise foreign
    start = 0
    for entry in model.entries():
        piece = data[start:start + len(encode(entry))]
        start += len(piece)
        if isinstance(entry, Tensor):
            entry.copy_(torch.frombuffer(bytearray(piece[len("@BIN@"):-1]), dtype=torch.float32).view(entry.shape))
        if encode(entry) != piece:
            raise foreign
    return model

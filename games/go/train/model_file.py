"""Reads and writes KataGo's binary model files of version 8. A layer is a name, its sizes and its weights."""

import gzip
import math
import re
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from model import GLOBALS, PLANES, Block, Dense, Heads, Linear, Model, Norm, PolicyHead, PoolingBias, ValueHead

VERSION = 8
BINARY = b"@BIN@"
WORD = re.compile(rb"\s*(@BIN@|\S+)")


class Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = gzip.decompress(path.read_bytes())
        self.place = 0

    def fault(self) -> ValueError:
        return ValueError(f"{self.path} is not a binary KataGo network of version {VERSION}: see byte {self.place}.")

    def word(self, pattern: bytes = rb".*") -> bytes:
        found = WORD.match(self.data, self.place)
        if not found or not re.fullmatch(pattern, found[1]):
            raise self.fault()
        self.place = found.end()
        return found[1]

    def integers(self, count: int) -> list[int]:
        return [int(self.word(rb"\d+")) for _ in range(count)]

    def sizes(self, count: int) -> list[int]:
        """Those that follow a layer's name."""
        self.word()
        return self.integers(count)

    def floats(self, *shape: int) -> Tensor:
        self.word(BINARY)
        end = self.place + 4 * math.prod(shape)
        if not self.place < end <= len(self.data):
            raise self.fault()
        numbers = torch.frombuffer(bytearray(self.data[self.place:end]), dtype=torch.float32)
        self.place = end
        return numbers.view(shape)

    def convolution(self) -> Linear:
        return Linear(self.floats(*self.sizes(6)[:4]).permute(3, 2, 0, 1))

    def matrix(self) -> Linear:
        return Linear(self.floats(*self.sizes(2)).T)

    def dense(self) -> Dense:
        return Dense(self.matrix(), self.floats(*self.sizes(1)))

    def norm(self) -> Norm:
        channels, = self.sizes(1)
        epsilon = float(self.word(rb"[\d.e-]+"))
        has_scale, has_bias = self.integers(2)
        mean, variance = self.floats(channels), self.floats(channels)
        scale = (self.floats(channels) if has_scale else 1) / (variance + epsilon).sqrt()
        bias = (self.floats(channels) if has_bias else 0) - scale * mean
        self.word()  # the activation's name
        return Norm(scale, bias)

    def pooling_bias(self) -> PoolingBias:
        return PoolingBias(self.convolution(), self.norm(), self.matrix())

    def block(self) -> Block:
        kind = self.word(rb"(ordinary|gpool)_block")
        self.word()
        return Block(self.norm(), self.convolution(), self.pooling_bias() if kind == b"gpool_block" else None,
                     self.norm(), self.convolution())

    def policy_head(self) -> PolicyHead:
        self.word()
        return PolicyHead(self.convolution(), self.pooling_bias(), self.norm(), self.convolution(), self.matrix())

    def value_head(self) -> ValueHead:
        self.word()
        first, norm, hidden = self.convolution(), self.norm(), self.dense()
        self.word()  # the activation's name
        return ValueHead(first, norm, hidden, self.dense(), self.dense(), self.convolution())

    def model(self) -> Model:
        seen = re.search(rb"-s(\d+)", self.word())
        if self.integers(3) != [VERSION, PLANES, GLOBALS]:
            raise self.fault()
        blocks = self.sizes(6)[0]
        model = Model(self.convolution(), self.matrix(), [self.block() for _ in range(blocks)],
                      Heads(self.norm(), self.policy_head(), self.value_head()))
        model.samples_seen = int(seen[1]) if seen else 0
        return model


def load(path: Path) -> Model:
    return Reader(path).model()


def entries(layer: nn.Module) -> Iterator[str | Tensor]:
    """The layer's lines of text and arrays of numbers. Every layer holds its parts in the file's order."""
    match layer:
        case Linear(weight=weight) if weight.dim() == 2:
            yield from (f"dense {weight.shape[1]} {len(weight)}", weight.T)
        case Linear(weight=weight):
            outputs, inputs, kernel, _ = weight.shape
            yield from (f"convolution {kernel} {kernel} {inputs} {outputs} 1 1", weight.permute(2, 3, 1, 0))
        case Norm(scale=scale, bias=bias):
            mean, variance = torch.zeros(len(bias)), torch.ones(len(bias))
            yield from (f"norm {len(bias)} 1e-20 1 1", mean, variance, scale, bias, "relu")
        case Block():
            yield "gpool_block block" if layer.pooling else "ordinary_block block"
        case PolicyHead():
            yield "policy"
        case ValueHead():
            yield "value"
    for part in layer.children():
        yield from entries(part)
        if isinstance(layer, ValueHead) and part is layer.hidden:
            yield "relu"
    if isinstance(layer, Dense):
        yield from (f"bias {len(layer.bias)}", layer.bias)


def encode(entry: str | Tensor) -> bytes:
    """Weights are rounded to 16 bits, which is finer than a GPU trains them, and halves the compressed file."""
    if isinstance(entry, str):
        return entry.encode() + b"\n"
    return BINARY + entry.detach().cpu().half().numpy().astype("<f4").tobytes() + b"\n"


def save(model: Model, path: Path) -> None:
    """Replaces the file in one step, so that an interrupted run never leaves half of one."""
    blocks, channels = len(model.blocks), len(model.stem.weight)
    pooled = len(model.heads.policy.pooling.norm.bias)
    heading = [f"qiguan-b{blocks}-c{channels}-s{model.samples_seen}", f"{VERSION} {PLANES} {GLOBALS}",
               f"trunk {blocks} {channels} {channels} {channels} {pooled} {pooled}"]
    temporary = path.with_name(path.name + ".new")
    temporary.write_bytes(gzip.compress(b"".join(map(encode, (*heading, *entries(model)))), 6, mtime=0))
    temporary.replace(path)

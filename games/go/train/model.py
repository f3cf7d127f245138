"""A residual network of KataGo's kind, for both the teacher and the student. It mirrors games/go/network/network.h.

Activations are indexed by position, row, column and channel.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PADDED_PLANES = 24  # a GPU's matrix units take channels in eights
GLOBALS = 19
LEAD_UNIT = 20


class Linear(nn.Module):
    """A dense layer or a convolution. The weight is indexed by output, input and, in a convolution, row and column."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        layout = torch.channels_last if weight.dim() == 4 else torch.contiguous_format
        self.weight = nn.Parameter(weight.contiguous(memory_format=layout))

    def forward(self, x: Tensor) -> Tensor:
        weight = self.weight.to(x.dtype)
        if weight.dim() == 2 or weight.shape[2] == 1:
            return (x.float() * self.weight.flatten()).sum(-1, True) if len(weight) == 1 else x @ weight.flatten(1).T
        if weight.shape[1] == PLANES:
            weight = functional.pad(weight, (0, 0, 0, 0, 0, PADDED_PLANES - PLANES))
        return functional.conv2d(x.permute(0, 3, 1, 2), weight, padding=weight.shape[2] // 2).permute(0, 2, 3, 1)


class Norm(nn.Module):
    """A scale and a bias for each channel, and a ReLU: what a batch normalisation becomes once it is trained."""

    def __init__(self, scale: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.scale = nn.Parameter(scale)
        self.bias = nn.Parameter(bias)

    def forward(self, x: Tensor) -> Tensor:
        return torch.addcmul(self.bias.to(x.dtype), x, self.scale.to(x.dtype)).relu()


class Dense(nn.Module):
    def __init__(self, linear: Linear, bias: Tensor) -> None:
        super().__init__()
        self.linear = linear
        self.bias = nn.Parameter(bias)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear(x) + self.bias


def global_pool(x: Tensor, with_maximum: bool) -> Tensor:
    """The same as `pool` in games/go/network/layers.h."""
    mean = x.mean((1, 2), dtype=torch.float32)
    by_size = (torch.full_like(mean, x.shape[1]) - 14) / 10
    # Once compiled, the gradient of `amax` may find no point equal to the rounded maximum, and divide by zero.
    third = x.flatten(1, 2).max(1).values.float() if with_maximum else mean * (by_size**2 - 0.1)
    return torch.cat([mean, mean * by_size, third], 1)


def add_to_points(x: Tensor, rows: Tensor) -> Tensor:
    return x + rows.to(x.dtype)[:, None, None]


class PoolingBias(nn.Module):
    """Pools some channels over the whole board, and turns them into a bias for every point."""

    def __init__(self, convolution: Linear, norm: Norm, to_bias: Linear) -> None:
        super().__init__()
        self.convolution, self.norm, self.to_bias = convolution, norm, to_bias

    def forward(self, x: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Returns `target` with the bias added, and the pooled channels."""
        pooled = global_pool(self.norm(self.convolution(x)), with_maximum=True)
        return add_to_points(target, self.to_bias(pooled)), pooled


class Block(nn.Module):
    """A pre-activation residual block."""

    def __init__(self, first_norm: Norm, first: Linear, pooling: PoolingBias | None, second_norm: Norm,
                 second: Linear) -> None:
        super().__init__()
        self.first_norm, self.first, self.pooling = first_norm, first, pooling
        self.second_norm, self.second = second_norm, second

    def forward(self, trunk: Tensor) -> Tensor:
        activated = self.first_norm(trunk)
        middle = self.first(activated)
        if self.pooling is not None:
            middle, _ = self.pooling(activated, middle)
        return trunk + self.second(self.second_norm(middle))


class Outputs(NamedTuple):
    policy: Tensor  # logits; the pass follows the last point
    result: Tensor  # logits of a win, a loss and no result
    scores: Tensor  # the mean score, its deviation, the lead, and one that is unused; in LEAD_UNITs
    ownership: Tensor  # before tanh


class PolicyHead(nn.Module):
    def __init__(self, first: Linear, pooling: PoolingBias, norm: Norm, to_moves: Linear, to_pass: Linear) -> None:
        super().__init__()
        self.first, self.pooling, self.norm, self.to_moves, self.to_pass = first, pooling, norm, to_moves, to_pass

    def forward(self, trunk: Tensor) -> Tensor:
        points, pooled = self.pooling(trunk, self.first(trunk))
        return torch.cat([self.to_moves(self.norm(points)).flatten(1), self.to_pass(pooled)], 1)


class ValueHead(nn.Module):
    def __init__(self, first: Linear, norm: Norm, hidden: Dense, to_result: Dense, to_scores: Dense,
                 to_ownership: Linear) -> None:
        super().__init__()
        self.first, self.norm, self.hidden = first, norm, hidden
        self.to_result, self.to_scores, self.to_ownership = to_result, to_scores, to_ownership

    def forward(self, trunk: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        points = self.norm(self.first(trunk))
        hidden = self.hidden(global_pool(points, with_maximum=False)).relu()
        return self.to_result(hidden), self.to_scores(hidden), self.to_ownership(points).flatten(1)


class Heads(nn.Module):
    def __init__(self, norm: Norm, policy: PolicyHead, value: ValueHead) -> None:
        super().__init__()
        self.norm, self.policy, self.value = norm, policy, value

    def forward(self, trunk: Tensor) -> Outputs:
        activated = self.norm(trunk)
        return Outputs(self.policy(activated), *self.value(activated))


class Model(nn.Module):
    def __init__(self, stem: Linear, from_globals: Linear, blocks: list[Block], heads: Heads) -> None:
        super().__init__()
        self.stem, self.from_globals = stem, from_globals
        self.blocks = nn.Sequential(*blocks)
        self.heads = heads
        self.samples_seen = 0

    def forward(self, planes: Tensor, global_inputs: Tensor) -> Outputs:
        """The convolutions run in the precision of `planes`, and the outputs are 32-bit."""
        return self.heads(self.blocks(add_to_points(self.stem(planes), self.from_globals(global_inputs))))

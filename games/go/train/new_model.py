"""The shape of the student, and its random first weights."""

import math

import torch

from model import GLOBALS, PLANES, Block, Dense, Heads, Linear, Model, Norm, PolicyHead, PoolingBias, ValueHead

POOLED_CHANNELS = 32
HEAD_CHANNELS = 32
VALUE_HIDDEN = 96
POOLING_PERIOD = 3  # in blocks
# There is no batch normalisation, so every output, and whatever is added to the trunk, starts small.
RELU_GAIN = 1.4
SMALL_GAIN = 0.2


def linear(inputs: int, outputs: int, kernel: int = 0, gain: float = RELU_GAIN) -> Linear:
    """A dense layer if `kernel` is 0."""
    weight = torch.randn((outputs, inputs, kernel, kernel) if kernel else (outputs, inputs))
    return Linear(weight * gain / math.sqrt(weight[0].numel()))


def dense(inputs: int, outputs: int, gain: float) -> Dense:
    return Dense(linear(inputs, outputs, gain=gain), torch.zeros(outputs))


def norm(channels: int) -> Norm:
    return Norm(torch.ones(channels), torch.zeros(channels))


def pooling_bias(inputs: int, outputs: int) -> PoolingBias:
    return PoolingBias(linear(inputs, POOLED_CHANNELS, 1), norm(POOLED_CHANNELS),
                       linear(3 * POOLED_CHANNELS, outputs, gain=SMALL_GAIN))


def block(channels: int, pools: bool) -> Block:
    return Block(norm(channels), linear(channels, channels, 3), pooling_bias(channels, channels) if pools else None,
                 norm(channels), linear(channels, channels, 3, SMALL_GAIN))


def new_model(blocks: int, channels: int) -> Model:
    policy = PolicyHead(linear(channels, HEAD_CHANNELS, 1), pooling_bias(channels, HEAD_CHANNELS), norm(HEAD_CHANNELS),
                        linear(HEAD_CHANNELS, 1, 1, SMALL_GAIN), linear(3 * POOLED_CHANNELS, 1, gain=SMALL_GAIN))
    value = ValueHead(linear(channels, HEAD_CHANNELS, 1), norm(HEAD_CHANNELS),
                      dense(3 * HEAD_CHANNELS, VALUE_HIDDEN, RELU_GAIN), dense(VALUE_HIDDEN, 3, SMALL_GAIN),
                      dense(VALUE_HIDDEN, 4, SMALL_GAIN), linear(HEAD_CHANNELS, 1, 1, SMALL_GAIN))
    trunk = [block(channels, pools=index % POOLING_PERIOD == 1) for index in range(blocks)]
    return Model(linear(PLANES, channels, 5, 1), linear(GLOBALS, channels, gain=SMALL_GAIN), trunk,
                 Heads(norm(channels), policy, value))

"""Has the teacher label the positions that positions.cpp writes, and draws random batches from the newest."""

import math
from typing import BinaryIO, NamedTuple

import torch
from torch import Tensor

from device import Device
from model import GLOBALS, LEAD_UNIT, PADDED_PLANES, PLANES, Model

POSITIONS_PER_CHUNK = 256
SIZES = range(5, 20)
HAS_SUPERKO = 6  # the global input that rules out a game without a result


class Batch(NamedTuple):
    """Positions of one board size, and what the teacher makes of them for the side to move."""

    cells: Tensor  # a bit for each plane, and then one for whether the point may be played
    global_inputs: Tensor
    policy: Tensor  # the pass follows the last point
    win_rate: Tensor
    lead: Tensor
    ownership: Tensor


def planes_of(cells: Tensor, precision: torch.dtype) -> Tensor:
    """The network gives no weight to the bits after the planes."""
    size = math.isqrt(cells.shape[1])
    bits = torch.arange(PADDED_PLANES, dtype=cells.dtype, device=cells.device)
    return (cells.reshape(-1, size, size, 1) >> bits & 1).to(precision)


def playable_only(logits: Tensor, cells: Tensor) -> Tensor:
    return logits.masked_fill(torch.nn.functional.pad(cells >> PLANES & 1 == 0, (0, 1)), -1e4)


@torch.no_grad()
def label(teacher: Model, cells: Tensor, global_inputs: Tensor, precision: torch.dtype) -> Batch:
    """Reads the outputs as games/go/network/evaluator.cpp does."""
    outputs = teacher(planes_of(cells, precision), global_inputs)
    outputs.result[:, 2] -= 1e4 * global_inputs[:, HAS_SUPERKO]
    win, _, no_result = outputs.result.softmax(1).unbind(1)
    return Batch(cells, global_inputs, playable_only(outputs.policy, cells).softmax(1).half(), win + no_result / 2,
                 outputs.scores[:, 2] * LEAD_UNIT * (1 - no_result), outputs.ownership.tanh().half())


def read_chunk(stream: BinaryIO) -> tuple[int, Tensor]:
    """The board size, and a row for each position: its globals, as the bits of floats, and its cells."""
    size = int.from_bytes(stream.read(1), "little")
    length = 4 * POSITIONS_PER_CHUNK * (GLOBALS + size * size)
    if size not in SIZES or len(data := stream.read(length)) != length:
        raise ValueError("The positions have ended, or are not those of `build/train/go positions`.")
    return size, torch.frombuffer(bytearray(data), dtype=torch.int32).view(POSITIONS_PER_CHUNK, -1)


class Window:
    """The newest samples of one board size, in a ring."""

    def __init__(self, size: int, capacity: int, teacher: Model, device: Device) -> None:
        self.points = size * size
        self.capacity = capacity
        self.teacher = teacher
        self.precision = device.teacher_precision
        self.received = torch.zeros((), dtype=torch.long, device=device.place)
        self.chunk = torch.zeros(POSITIONS_PER_CHUNK, GLOBALS + self.points, dtype=torch.int32, device=device.place)
        self.ring: list[Tensor] = []  # a column for each field of a Batch
        self.label_chunk = device.repeatable(self.store_labels)
        grid = torch.arange(self.points).view(size, size)
        orders = [board.rot90(turns).flatten() for board in (grid, grid.T) for turns in range(4)]
        self.symmetries = torch.nn.functional.pad(torch.stack(orders), (0, 1), value=self.points).to(device.place)

    def add(self, chunk: Tensor) -> None:
        self.chunk.copy_(chunk.pin_memory() if self.chunk.is_cuda else chunk, non_blocking=True)
        self.label_chunk()

    def store_labels(self) -> None:
        batch = label(self.teacher, self.chunk[:, GLOBALS:], self.chunk[:, :GLOBALS].view(torch.float32).contiguous(),
                      self.precision)
        self.ring = self.ring or [field.new_empty(self.capacity, *field.shape[1:]) for field in batch]
        rows = (self.received + torch.arange(POSITIONS_PER_CHUNK, device=self.chunk.device)) % self.capacity
        for column, field in zip(self.ring, batch):
            column.index_copy_(0, rows, field)
        self.received += POSITIONS_PER_CHUNK

    def draw(self, count: int) -> Batch:
        """Each sample is turned or mirrored at random."""
        rows, symmetry = torch.randint(1 << 30, (2, count), device=self.chunk.device)
        rows = rows % self.received.clamp(max=self.capacity)
        batch = Batch(*(column[rows] for column in self.ring))
        order = self.symmetries[symmetry % len(self.symmetries)]
        return batch._replace(cells=batch.cells.gather(1, order[:, :-1]), policy=batch.policy.gather(1, order),
                              ownership=batch.ownership.gather(1, order[:, :-1]))

"""Reads the labelled positions that games/go/train/samples.cpp writes, and draws random batches of them."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

PLANES = 22
GLOBALS = 19
PLANE_BYTES = 3
POLICY_STEPS = 16  # for each factor of e
OWNERSHIP_STEPS = 127
FLOAT_BYTES = 4 * (GLOBALS + 2)


class Batch(NamedTuple):
    """Positions of one board size, with the teacher's outputs for the side to move."""

    planes: Tensor
    global_inputs: Tensor
    playable: Tensor  # the pass follows the last point, as in `policy`
    policy: Tensor
    win_rate: Tensor
    lead: Tensor
    ownership: Tensor


def record_bytes(size: int) -> int:
    return 1 + FLOAT_BYTES + 1 + (PLANE_BYTES + 2) * size * size


class Samples:
    """The whole file stays packed in the device's memory."""

    def __init__(self, path: Path, device: torch.device, precision: torch.dtype) -> None:
        data = bytearray(path.stat().st_size)
        with path.open("rb") as file:
            file.readinto(data)
        self.index: list[tuple[int, int]] = []  # the board size and offset of each sample
        start = 0
        while start < len(data) and start + record_bytes(data[start]) <= len(data):
            if not 5 <= data[start] <= 19:
                raise ValueError(f"{path} is damaged at byte {start}.")
            self.index.append((data[start], start))
            start += record_bytes(data[start])
        self.data = torch.frombuffer(data, dtype=torch.uint8).to(device)
        self.bits = (torch.arange(256)[:, None] >> torch.arange(8) & 1).to(device, precision)

    def by_size(self, part: slice) -> dict[int, Tensor]:
        """The offsets of some of the samples, for each board size."""
        offsets: dict[int, list[int]] = {}
        for size, start in self.index[part]:
            offsets.setdefault(size, []).append(start)
        return {size: torch.tensor(starts, device=self.data.device) for size, starts in offsets.items()}

    def batch(self, size: int, offsets: Tensor, symmetry: int = 0) -> Batch:
        cells = size * size
        records = self.data.unfold(0, record_bytes(size), 1).index_select(0, offsets)
        _, floats, policy, passing, ownership, planes = records.split(
            [1, FLOAT_BYTES, cells, 1, cells, PLANE_BYTES * cells], 1)
        floats = floats.flatten().clone().view(torch.float32).view(len(offsets), -1)

        grid = torch.arange(cells, device=records.device).view(size, size)
        order = (grid.T if symmetry & 4 else grid).rot90(symmetry & 3).flatten()
        planes = planes.reshape(-1, cells, PLANE_BYTES)[:, order].long()
        planes = torch.nn.functional.embedding(planes, self.bits).view(-1, size, size, 8 * PLANE_BYTES)
        playable = torch.cat([planes[..., PLANES].flatten(1) > 0, torch.ones_like(passing, dtype=torch.bool)], 1)
        logits = torch.cat([policy[:, order], passing], 1) / -POLICY_STEPS
        return Batch(planes[..., :PLANES].contiguous().permute(0, 3, 1, 2), floats[:, :GLOBALS], playable,
                     logits.masked_fill(~playable, -torch.inf).softmax(1), floats[:, GLOBALS], floats[:, GLOBALS + 1],
                     ownership[:, order].to(torch.int8) / OWNERSHIP_STEPS)

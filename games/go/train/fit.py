"""Fits Go's network to a teacher's, on positions from the standard input. See docs/dev/go-training.md."""

import argparse
import math
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import torch
from torch import Tensor
from torch.nn import functional

from device import Device
from model import LEAD_UNIT, Model
from model_file import load, save
from new_model import new_model
from optimiser import Optimiser
from samples import POSITIONS_PER_CHUNK, SIZES, Batch, Window, planes_of, playable_only, read_chunk

# The weights of the loss's parts, against 1 for the policy.
RESULT_WEIGHT = 3
LEAD_WEIGHT = 0.006
OWNERSHIP_WEIGHT = 6
LEAD_TOLERANCE = 4  # in points: the Huber loss's threshold

BATCHES_PER_STEP = 2  # each of one board size
USES = 5  # of a label, on average
WINDOW_BATCHES = 500  # for each board size
DECAY_SHARE = 0.9  # the last part of a run, over which the learning rate falls to 0
STEPS_PER_REPORT = 1000


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")


def losses(model: Model, batch: Batch, precision: torch.dtype) -> Tensor:
    """The policy, result, lead and ownership losses, each 0 for a perfect copy; then the top move's agreement."""
    outputs = model(planes_of(batch.cells, precision), batch.global_inputs)
    policy = playable_only(outputs.policy, batch.cells)
    win_rate = batch.win_rate.clamp(0, 1)
    result = torch.stack([win_rate, 1 - win_rate, torch.zeros_like(win_rate)], 1)
    # The engine reads only the lead, but KataGo's search would read the mean score.
    lead = sum(functional.huber_loss(outputs.scores[:, column] * LEAD_UNIT, batch.lead, delta=LEAD_TOLERANCE)
               for column in (0, 2))
    owned = (1 + batch.ownership.float()) / 2  # and (1 + tanh x) / 2 is sigmoid 2x
    entropy = -(owned.xlogy(owned) + (1 - owned).xlogy(1 - owned)).mean()
    ownership = functional.binary_cross_entropy_with_logits(2 * outputs.ownership, owned) - entropy
    return torch.stack([divergence(policy, batch.policy.float()), RESULT_WEIGHT * divergence(outputs.result, result),
                        LEAD_WEIGHT * lead, OWNERSHIP_WEIGHT * ownership,
                        (policy.argmax(1) == batch.policy.argmax(1)).float().mean()])


class Distillation:
    def __init__(self, student: Model, teacher: Model, positions: BinaryIO, device: Device) -> None:
        self.student = device.take(student)
        self.teacher = device.take(teacher.requires_grad_(False))
        self.positions = positions
        self.device = device
        self.optimiser = Optimiser(student)
        self.choices = random.Random(student.samples_seen)
        self.windows: dict[int, Window] = {}
        self.learners: dict[int, Callable[[], None]] = {}
        self.points_labelled: Counter[int] = Counter()  # by board size
        self.sums = torch.zeros(SIZES.stop, 6, device=device.place)  # by board size: the `losses`, and their count

    def batch_count(self, size: int) -> int:
        return self.device.batch_points // size**2

    def label_chunk(self) -> None:
        size, chunk = read_chunk(self.positions)
        if size not in self.windows:
            self.windows[size] = Window(size, WINDOW_BATCHES * self.batch_count(size), self.teacher, self.device)
            self.learners[size] = self.device.repeatable(lambda: self.add_gradient(size))
        self.windows[size].add(chunk)
        self.points_labelled[size] += POSITIONS_PER_CHUNK * size**2

    def add_gradient(self, size: int) -> None:
        parts = losses(self.student, self.windows[size].draw(self.batch_count(size)), self.device.student_precision)
        parts[:-1].sum().backward()
        self.sums[size] += functional.pad(parts.detach(), (0, 1), value=1)

    def step(self, pace: float) -> None:
        """A size is trained on in proportion to its points in the positions."""
        points_trained = (self.optimiser.steps + 1) * BATCHES_PER_STEP * self.device.batch_points
        while USES * self.points_labelled.total() < points_trained:
            self.label_chunk()
        sizes, points = zip(*self.points_labelled.items())
        for size in self.choices.choices(sizes, points, k=BATCHES_PER_STEP):
            self.learners[size]()
            self.student.samples_seen += self.batch_count(size)
        self.optimiser.step(pace)

    def report(self, path: Path) -> None:
        """Prints the mean losses since the last report, and saves the student."""
        if not self.sums.isfinite().all():
            raise ValueError(f"The training has diverged. {path} is as it was last saved.")
        for size in (9, 19):
            if not self.sums[size, -1]:
                continue
            policy, result, lead, ownership, same_move = (self.sums[size, :-1] / self.sums[size, -1]).tolist()
            print(f"{self.student.samples_seen} seen, {size}x{size}: loss {policy + result + lead + ownership:.4f} = "
                  f"policy {policy:.4f} + result {result:.4f} + lead {lead:.4f} + ownership {ownership:.4f}; "
                  f"same move {same_move:.1%}", flush=True)
        self.sums.zero_()
        save(self.student, path)

    def run(self, path: Path, seen: int, seconds: float) -> None:
        """Trains until the student has seen `seen` samples in all, or the time is up."""
        start = time.monotonic()
        while (left := 1 - max(self.student.samples_seen / seen, (time.monotonic() - start) / seconds)) > 0:
            self.step(min(left / DECAY_SHARE, 1))
            if self.optimiser.steps % STEPS_PER_REPORT == 0:
                self.report(path)
        self.report(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path)
    parser.add_argument("student", type=Path, help="is read if it exists, and is saved at every report")
    parser.add_argument("--seen", type=int, required=True, help="samples that the student is to have seen in all")
    parser.add_argument("--minutes", type=float, default=math.inf, help="ends the run sooner, fully annealed")
    parser.add_argument("--shape", type=int, nargs=2, metavar=("BLOCKS", "CHANNELS"), help="of a new student")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.seen, arguments.minutes, arguments.threads, *(arguments.shape or [])) <= 0:
        parser.error("every number must be positive")
    if not arguments.student.exists() and not arguments.shape:
        parser.error(f"there is no {arguments.student} yet, so it needs --shape")

    torch.set_num_threads(arguments.threads)
    torch.manual_seed(1)
    student = load(arguments.student) if arguments.student.exists() else new_model(*arguments.shape)
    distillation = Distillation(student, load(arguments.teacher), sys.stdin.buffer, Device())
    distillation.run(arguments.student, arguments.seen, 60 * arguments.minutes)


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError) as error:
        sys.exit(str(error))

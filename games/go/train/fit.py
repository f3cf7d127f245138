"""Fits Go's network to a teacher's labels, on a GPU if there is one. See docs/go-network.md."""

import argparse
import math
import random
import sys
import time
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from convolution import Kernels
from model import Linear, Model, grow, load, save
from optimiser import Optimiser
from samples import Batch, Samples

# The weights of the loss's parts, against 1 for the policy.
RESULT_WEIGHT = 1.5
OWNERSHIP_WEIGHT = 6
LEAD_WEIGHT = 0.006
LEAD_TOLERANCE = 4  # in points: the Huber loss's threshold
LEAD_UNIT = 20

HELD_OUT = 3000  # the file's first samples, which only measure
# A step sums several batches, each of one board size. On a CPU, larger batches are no faster.
BATCHES_PER_STEP = 4
BATCH_POINTS = {"cpu": 32 * 361, "cuda": 512 * 361}
DECAY_SHARE = 0.9  # the last part of a run, over which the learning rate falls to 0
STEPS_PER_REPORT = 500


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")


def losses(model: Model, batch: Batch) -> Tensor:
    """The policy, result, lead and ownership losses, each 0 for a perfect copy; then the top move's agreement."""
    outputs = model(batch.planes, batch.global_inputs)
    policy = outputs.policy.masked_fill(~batch.playable, -1e4)
    result = torch.stack([batch.win_rate, 1 - batch.win_rate, torch.zeros_like(batch.win_rate)], 1)
    # The engine reads only the lead, but KataGo's search would read the mean score.
    lead = sum(functional.huber_loss(outputs.scores[:, column] * LEAD_UNIT, batch.lead, delta=LEAD_TOLERANCE)
               for column in (0, 2))
    owned = (1 + batch.ownership) / 2  # and (1 + tanh x) / 2 is sigmoid 2x
    entropy = -(owned.xlogy(owned) + (1 - owned).xlogy(1 - owned)).mean()
    ownership = functional.binary_cross_entropy_with_logits(2 * outputs.ownership, owned) - entropy
    return torch.stack([divergence(policy, batch.policy), RESULT_WEIGHT * divergence(outputs.result, result),
                        LEAD_WEIGHT * lead, OWNERSHIP_WEIGHT * ownership,
                        (policy.argmax(1) == batch.policy.argmax(1)).float().mean()])


@torch.no_grad()
def measure(model: Model, samples: Samples) -> list[float]:
    """The mean of `losses` over the held-out samples."""
    total = torch.zeros(5)
    for size, offsets in samples.by_size(slice(HELD_OUT)).items():
        for some in offsets.split(64):
            total += losses(model, samples.batch(size, some)).cpu() * len(some)
    return [float(part) / min(HELD_OUT, len(samples.index)) for part in total]


def report(model: Model, samples: Samples, path: Path) -> None:
    policy, result, lead, ownership, same_move = measure(model, samples)
    total = policy + result + lead + ownership
    print(f"{model.samples_seen} seen: loss {total:.4f} = policy {policy:.4f} + result {result:.4f} + lead {lead:.4f}"
          f" + ownership {ownership:.4f}; same move {same_move:.1%}", flush=True)
    if not math.isfinite(total):
        raise ValueError(f"The training has diverged. {path} is as it was last saved.")
    save(model, path)


def fit(model: Model, samples: Samples, path: Path, seen: int, seconds: float) -> None:
    """Trains until the model has seen `seen` samples in all, or the time is up."""
    offsets = samples.by_size(slice(HELD_OUT, None))
    if not offsets:
        raise ValueError(f"It takes more than {HELD_OUT} samples.")
    points = [size * size * len(starts) for size, starts in offsets.items()]
    choices = random.Random(model.samples_seen)
    torch.manual_seed(model.samples_seen)
    optimiser = Optimiser(model)
    start = time.monotonic()
    while (left := 1 - max(model.samples_seen / seen, (time.monotonic() - start) / seconds)) > 0:
        for size in choices.choices(list(offsets), points, k=BATCHES_PER_STEP):
            count = BATCH_POINTS[samples.data.device.type] // size**2
            picked = offsets[size][torch.randint(len(offsets[size]), (count,))]
            losses(model, samples.batch(size, picked, choices.randrange(8)))[:-1].sum().backward()
            model.samples_seen += count
        optimiser.step(min(left / DECAY_SHARE, 1))
        if optimiser.steps % STEPS_PER_REPORT == 0:
            report(model, samples, path)
    report(model, samples, path)


def best_device() -> tuple[torch.device, torch.dtype]:
    """A CPU takes floats: PyTorch's BF16 convolutions, where it has them, are no faster than our kernels."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.device("cpu"), torch.float32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("network", type=Path, help="is read if it exists, and is saved at every report")
    parser.add_argument("--seen", type=int, required=True, help="samples that the network is to have seen in all")
    parser.add_argument("--minutes", type=float, default=math.inf, help="ends the run sooner, fully annealed")
    parser.add_argument("--shape", type=int, nargs=2, metavar=("BLOCKS", "CHANNELS"),
                        help="of a new network; a smaller one that exists grows to it")
    parser.add_argument("--kernels", type=Path, required=True, help="convolution.cpp, as a shared library")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.seen, arguments.minutes, arguments.threads, *(arguments.shape or [])) <= 0:
        parser.error("every number must be positive")
    if not arguments.network.exists() and not arguments.shape:
        parser.error(f"there is no {arguments.network} yet, so it needs --shape")

    torch.set_num_threads(arguments.threads)
    Linear.kernels = Kernels(arguments.kernels, arguments.threads)
    torch.manual_seed(1)
    device, precision = best_device()
    model = load(arguments.network) if arguments.network.exists() else Model(*arguments.shape)
    if arguments.shape:
        model = grow(model, *arguments.shape)
    samples = Samples(arguments.samples, device, precision)
    fit(model.to(device), samples, arguments.network, arguments.seen, 60 * arguments.minutes)


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError) as error:
        sys.exit(str(error))

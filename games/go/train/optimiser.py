"""Muon for the hidden layers, which learns much more from each sample than Adam, and AdamW for the rest."""

import torch
from torch import Tensor

from model import Linear, Model

MUON_RATE = 0.004
MUON_DECAY = 0.04
MOMENTUM = 0.95
ADAM_RATE = 0.0008
ADAM_DECAY = 0.02
# The optimiser's state is not saved, so without a warm-up its first steps would damage resumed weights.
WARM_UP_STEPS = 60
# Keller Jordan's quintic, whose iteration drives every singular value below 1 close to 1.
QUINTIC = (3.4445, -4.7750, 2.0315)
QUINTIC_ROUNDS = 5


def orthogonalise(matrices: Tensor) -> Tensor:
    """The Newton-Schulz iteration, on a stack of matrices."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(QUINTIC_ROUNDS):
        gram = x @ x.mT
        x = QUINTIC[0] * x + (QUINTIC[1] * gram + QUINTIC[2] * gram @ gram) @ x
    return x


class Optimiser:
    def __init__(self, model: Model) -> None:
        hidden = [layer.weight for layer in model.modules() if isinstance(layer, Linear) and layer.hidden]
        rest = [weight for weight in model.parameters() if all(weight is not other for other in hidden)]
        self.adam = torch.optim.AdamW(rest, ADAM_RATE, (MOMENTUM, 0.99), weight_decay=ADAM_DECAY)
        # Layers of one shape are stepped together, as small operations are mostly overhead.
        self.groups = [[weight for weight in hidden if weight.shape == shape] for shape in {w.shape for w in hidden}]
        self.momenta = [torch.zeros_like(torch.stack(group)).flatten(2) for group in self.groups]
        self.steps = 0

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Applies the gradients and clears them. `pace`, from 0 to 1, scales the learning rates."""
        self.steps += 1
        pace *= min(self.steps / WARM_UP_STEPS, 1)
        self.adam.param_groups[0]["lr"] = pace * ADAM_RATE
        self.adam.step()
        self.adam.zero_grad(set_to_none=True)
        for group, momentum in zip(self.groups, self.momenta):
            gradient = torch.stack([weight.grad for weight in group]).flatten(2)
            momentum.lerp_(gradient, 1 - MOMENTUM)
            for weight, change in zip(group, orthogonalise(gradient.lerp(momentum, MOMENTUM))):  # Nesterov's
                weight.mul_(1 - pace * MUON_RATE * MUON_DECAY).sub_(change.view(weight.shape), alpha=pace * MUON_RATE)
                weight.grad = None

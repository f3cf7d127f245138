"""Muon for the hidden layers, which learns much more from each sample than Adam, and AdamW for the rest."""

import torch
from torch import Tensor

from model import Model

MUON_RATE = 0.004
MUON_DECAY = 0.04
MOMENTUM = 0.95
ADAM_RATE = 0.0008
ADAM_DECAY = 0.02
# The optimiser's state is not saved, so without a warm-up its first steps would damage resumed weights.
WARM_UP_STEPS = 100
# Keller Jordan's quintic, whose iteration drives every singular value below 1 close to 1.
QUINTIC = (3.4445, -4.7750, 2.0315)
QUINTIC_ROUNDS = 5
NARROWEST_HIDDEN = 8  # a layer with fewer outputs is one of the network's outputs


def orthogonalise(matrices: Tensor) -> Tensor:
    """The Newton-Schulz iteration, on a stack of matrices."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(QUINTIC_ROUNDS):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=QUINTIC[1], alpha=QUINTIC[2]), x, beta=QUINTIC[0])
    return x


class Optimiser:
    def __init__(self, model: Model) -> None:
        hidden = [weight for part in (model.blocks, model.heads) for weight in part.parameters()
                  if weight.dim() > 1 and len(weight) >= NARROWEST_HIDDEN]
        rest = [weight for weight in model.parameters() if all(weight is not other for other in hidden)]
        self.adam = torch.optim.AdamW(rest, ADAM_RATE, (MOMENTUM, 0.99), weight_decay=ADAM_DECAY)
        # Layers of one shape are stepped together, as small operations are mostly overhead.
        self.groups = [[weight for weight in hidden if weight.shape == shape] for shape in {w.shape for w in hidden}]
        self.momenta = [torch.zeros_like(torch.stack(group)).flatten(2) for group in self.groups]
        # The gradients never move, as a GPU's recorded kernels add to them.
        for weight in model.parameters():
            weight.grad = torch.zeros_like(weight)
        self.gradients = [weight.grad for weight in model.parameters()]
        self.steps = 0

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Applies the gradients and clears them. `pace`, from 0 to 1, scales the learning rates."""
        self.steps += 1
        pace *= min(self.steps / WARM_UP_STEPS, 1)
        self.adam.param_groups[0]["lr"] = pace * ADAM_RATE
        self.adam.step()
        for group, momentum in zip(self.groups, self.momenta):
            gradient = torch.stack([weight.grad for weight in group]).flatten(2)
            momentum.lerp_(gradient, 1 - MOMENTUM)
            changes = orthogonalise(gradient.lerp(momentum, MOMENTUM))  # Nesterov's
            torch._foreach_mul_(group, 1 - pace * MUON_RATE * MUON_DECAY)
            torch._foreach_add_(group, changes.view(-1, *group[0].shape).unbind(), alpha=-pace * MUON_RATE)
        torch._foreach_zero_(self.gradients)

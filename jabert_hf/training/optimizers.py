"""LAMB for the paper's run, Muon for ours, and AdamW."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

from jabert_hf.training.recipe import Optimizer

MUON_MOMENTUM = 0.95


def build_optimizer(network: nn.Module, settings: Optimizer, bfloat16: bool = False) -> torch.optim.Optimizer:
    """An optimiser with rate 1, which the schedule scales. Biases and norms are not decayed."""
    tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
    matrices = {module.weight for module in network.modules() if isinstance(module, nn.Linear)} - tables
    parameters = list(network.parameters())
    groups: list[dict[str, Any]] = [
        {"params": [p for p in parameters if p in matrices], "orthogonal": True},
        {"params": [p for p in parameters if p not in matrices and p.ndim > 1], "lr": settings.embedding_rate},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
    ]
    if settings.embedding_decay is not None:
        groups[1]["params"] = [p for p in groups[1]["params"] if p not in tables]
        own = [p for p in parameters if p in tables]
        groups.append(groups[1] | {"params": own, "weight_decay": settings.embedding_decay})
    options: dict[str, Any] = {
        "lr": 1.0,
        "betas": settings.betas,
        "eps": settings.epsilon,
        "weight_decay": settings.weight_decay,
    }
    if settings.name == "lamb":
        return Lamb(groups, options)
    if settings.name == "muon":
        groups[0]["bfloat16"] = bfloat16
        return Muon(groups, fused=True, **options)
    return torch.optim.AdamW(groups, fused=True, **options)


class Lamb(torch.optim.Optimizer):
    """LAMB (You et al., 2020) as NVIDIA's FusedLAMB runs it: only decayed tensors get a trust ratio."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            first, second = group["betas"]
            for weight in (weight for weight in group["params"] if weight.grad is not None):
                state = self.state[weight]
                if not state:
                    state.update(step=0, mean=torch.zeros_like(weight), square=torch.zeros_like(weight))
                state["step"] += 1
                state["mean"].lerp_(weight.grad, 1 - first)
                state["square"].mul_(second).addcmul_(weight.grad, weight.grad, value=1 - second)
                update = state["square"].div(1 - second ** state["step"]).sqrt_().add_(group["eps"])
                torch.div(state["mean"], update.mul_(1 - first ** state["step"]), out=update)
                if group["weight_decay"]:
                    update.add_(weight, alpha=group["weight_decay"])
                    size, change = weight.norm(), update.norm()
                    update.mul_(torch.where((size > 0) & (change > 0), size / change, 1.0))
                weight.sub_(update, alpha=group["lr"])


class Muon(torch.optim.AdamW):
    """Muon (Jordan et al., 2024) for groups marked `orthogonal`, and AdamW for the rest.

    `torch.optim.Muon` takes matrices only and one at a time, while `Trainer` and DeepSpeed take one optimiser.
    """

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in (group for group in self.param_groups if group.get("orthogonal")):
            by_shape = defaultdict(list)
            for weight in (weight for weight in group["params"] if weight.grad is not None):
                by_shape[weight.shape].append(weight)
            for shape, weights in by_shape.items():
                directions = torch.stack([self._direction(weight) for weight in weights])
                updates = _orthogonalise(directions.bfloat16() if group["bfloat16"] else directions)
                for weight, update in zip(weights, updates, strict=True):
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    # This scale gives the update the size of AdamW's, so that one rate serves both.
                    weight.sub_(update, alpha=group["lr"] * 0.2 * max(shape) ** 0.5)
                    weight.grad = None  # AdamW passes over it
        return super().step()

    def _direction(self, weight: Any) -> Tensor:
        state = self.state[weight]
        if not state:  # AdamW's loading expects a step in every state
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
        state["momentum"].lerp_(weight.grad, 1 - MUON_MOMENTUM)
        return torch.lerp(weight.grad, state["momentum"], MUON_MOMENTUM)


def _orthogonalise(matrices: Tensor) -> Tensor:
    """Bring every singular value near 1, by five Newton-Schulz steps."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if is_tall else matrices
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)).contiguous()
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.mT if is_tall else x

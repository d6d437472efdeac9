"""What a recipe would do on this machine, without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from jabert_hf.training import machine
from jabert_hf.training.recipe import BaseRecipe, Stage
from jabert_hf.training.steps import accumulation
from jabert_hf.training.timeline import Timeline


@dataclass(frozen=True)
class Plan:
    parameters: int
    steps: int
    tokens: int
    processes: int
    device: str
    #: Each phase, its micro-batches in a step, and the rows in each.
    phases: list[tuple[Stage, int, int]]


def make_plan(recipe: BaseRecipe, phases: Sequence[Stage], model: torch.nn.Module) -> Plan:
    timeline = Timeline(phases)
    processes, tokens = machine.processes(), machine.micro_batch_tokens(recipe.machine)
    device = torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU"
    return Plan(
        parameters=sum(weight.numel() for weight in model.parameters()),
        steps=timeline.steps,
        tokens=timeline.tokens(timeline.steps),
        processes=processes,
        device=f"{device}, {'bfloat16' if machine.uses_bfloat16(recipe.machine) else 'float32'}",
        phases=[(phase, *accumulation(phase, processes, tokens)) for phase in phases],
    )

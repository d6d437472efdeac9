"""What a recipe would do on this machine, without doing it."""

from dataclasses import dataclass

import torch
from transformers import AutoModelForMaskedLM

from jabert_hf.pretraining import machine
from jabert_hf.pretraining.batches import accumulation
from jabert_hf.pretraining.initialisation import model_config
from jabert_hf.pretraining.recipe import Phase, Recipe
from jabert_hf.pretraining.timeline import Timeline


@dataclass(frozen=True)
class Plan:
    parameters: int
    steps: int
    tokens: int
    processes: int
    device: str
    #: Each phase, its micro-batches in a step, and the rows in each.
    phases: list[tuple[Phase, int, int]]


def make_plan(recipe: Recipe) -> Plan:
    with torch.device("meta"):
        model = AutoModelForMaskedLM.from_config(model_config(recipe))
    timeline = Timeline(recipe.phases)
    processes, tokens = machine.processes(), machine.micro_batch_tokens(recipe.machine)
    device = torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU"
    return Plan(
        parameters=model.num_parameters(),
        steps=timeline.steps,
        tokens=timeline.tokens(timeline.steps),
        processes=processes,
        device=f"{device}, {'bfloat16' if machine.uses_bfloat16(recipe.machine) else 'float32'}",
        phases=[(phase, *accumulation(phase, processes, tokens)) for phase in recipe.phases],
    )

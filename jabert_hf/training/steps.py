"""A step's batch, divided among the processes and into micro-batches."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

import numpy as np
import torch
from numpy.typing import NDArray

from jabert_hf.training.recipe import Stage
from jabert_hf.training.timeline import Phase, Timeline

MicroBatch = dict[str, torch.Tensor]


def accumulation(phase: Stage, processes: int, micro_batch_tokens: int) -> tuple[int, int]:
    """How many micro-batches each process runs for one step, and the most rows in one."""
    rows = -(-phase.batch // processes)
    count = -(-rows // max(1, micro_batch_tokens // phase.length))
    return count, -(-rows // count)


def draw_corpora(phase: Stage, sizes: Mapping[str, int], chance: np.random.Generator) -> list[str]:
    """The corpus of each row: by the phase's mix, or else by size."""
    mix = phase.mix or sizes
    return list(chance.choice(list(mix), phase.batch, p=np.array(list(mix.values())) / sum(mix.values())))


class StepBatches(torch.utils.data.Dataset[dict[str, Any]], Generic[Phase]):
    """Item `step` has this process's part of that step's batch as `micro_batches`, and the batch's `tokens`."""

    def __init__(self, phases: Sequence[Phase], micro_batch_tokens: int, process: int, processes: int) -> None:
        self.timeline = Timeline(phases)
        self.micro_batch_tokens = micro_batch_tokens
        self.process, self.processes = process, processes

    def __len__(self) -> int:
        return self.timeline.steps

    def own_rows(self, phase: Phase) -> list[NDArray[np.int64]]:
        """The rows of each of this process's micro-batches."""
        count, _ = accumulation(phase, self.processes, self.micro_batch_tokens)
        own = np.arange(self.process, phase.batch, self.processes)
        return [rows for rows in np.array_split(own, count) if len(rows)]

    def scale(self, terms: int) -> torch.Tensor:
        """Gradients are averaged over the processes, so this makes a summed loss a mean over the global batch."""
        return torch.tensor(self.processes / max(terms, 1), dtype=torch.float32)

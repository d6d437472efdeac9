"""What every recipe has. A recipe is everything that decides a run's result."""

import difflib
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveFloat, PositiveInt
from pydantic import model_validator as validator

from jabert_hf.datasets.catalog import TEST_SETS

Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(pattern=r"^[\w-]+$")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                close = difflib.get_close_matches(str(key), cls.model_fields, n=1)
                hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(cls.model_fields)}"
                raise ValueError(f"unknown key {key!r} ({hint})")
        return values


class Optimizer(Section):
    name: Literal["lamb", "muon", "adamw"] = "adamw"
    betas: tuple[Share, Share] = (0.9, 0.999)
    epsilon: PositiveFloat = 1e-6
    weight_decay: NonNegativeFloat = 0.01
    embedding_decay: NonNegativeFloat | None = None
    embedding_rate: PositiveFloat = 1  # as a share of the phase's rate
    clip: PositiveFloat = 1.0


class Schedule(Section):
    warmup: NonNegativeFloat = 0  # a share of the steps if under 1, else a number of steps
    decay: Literal["none", "linear", "sqrt"] = "linear"


class Stage(Section):
    """A number of steps with one batch size and learning rate."""

    name: Name
    steps: PositiveInt
    batch: PositiveInt
    length: Annotated[int, Field(ge=8)]
    learning_rate: PositiveFloat
    schedule: Schedule | None = None  # None goes on with the schedule of the phase before
    reset_optimizer: bool = False
    mix: dict[str, NonNegativeFloat] | None = None


class Machine(Section):
    """How the run uses this machine. These may change when it resumes."""

    micro_batch_tokens: PositiveInt | None = None
    precision: Literal["auto", "bfloat16", "float32"] = "auto"
    compile: bool = False
    log_every: PositiveInt = 50
    save_every: PositiveInt = 500
    measure_every: PositiveInt | None = None
    minutes: PositiveFloat | None = None
    report_to: list[str] = []


class BaseRecipe(Section):
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    optimizer: Optimizer = Optimizer()
    machine: Machine = Machine()

    def settings(self) -> dict[str, Any]:
        """What decides the result."""
        return self.model_dump(mode="json", exclude={"machine"})

    def sources(self) -> list[str]:
        """The datasets, folders and files that it trains and validates on."""
        settings = self.settings()
        named = [corpus["source"] for corpus in settings["corpora"].values()]
        return named + [source for _, source in _flatten(settings.get("validation")) if source]

    def differences(self, earlier: "BaseRecipe") -> list[str]:
        old, new = dict(_flatten(earlier.settings())), dict(_flatten(self.settings()))
        return [
            f"{key} was {old.get(key, 'not set')} and is now {new.get(key, 'not set')}"
            for key in old | new
            if old.get(key) != new.get(key)
        ]


def check_phases(phases: Sequence[Stage], corpora: Collection[str]) -> None:
    if phases[0].schedule is None:
        raise ValueError("the first phase needs a schedule")
    if len({phase.name for phase in phases}) < len(phases):
        raise ValueError("two phases have the same name")
    for phase in phases:
        if unknown := set(phase.mix or ()) - set(corpora):
            raise ValueError(f"the mix of phase {phase.name} names {min(unknown)!r}, which is not in corpora")
        if phase.mix is not None and not any(phase.mix.values()):
            raise ValueError(f"the mix of phase {phase.name} gives no corpus a share")
    for name in corpora:
        if all(phase.mix is not None and name not in phase.mix for phase in phases):
            raise ValueError(f"the corpus {name!r} is in no phase's mix, so it would not be trained on")


def refuse_test_sets(sources: Iterable[str]) -> None:
    for source in sources:
        if Path(source).name in TEST_SETS:
            raise ValueError(f"{source} is a test set, and is for reporting only")


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(child, f"{path}.{key}" if path else str(key))
    else:
        yield path, value

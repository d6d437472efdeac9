"""A recipe: everything that decides a run's result, read from YAML and validated."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)
from pydantic import model_validator as validator

from jabert_hf.corpora.catalog import TEST_SETS
from jabert_hf.errors import JabertError
from jabert_hf.resources import RECIPES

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


class Corpus(Section):
    source: str
    where: dict[str, list[str | int]] = {}
    optional: bool = False
    spelling_noise: Share = 0
    tokenizer_weight: NonNegativeFloat = 1

    @property
    def is_transliterated(self) -> bool:
        return self.source == "ja-openiti"


class Vocabulary(Section):
    style: Literal["paper", "abbreviations", "skeleton"]
    size: PositiveInt


class Model(Section):
    start_from: str | None = None
    architecture: Literal["bert", "modernbert"] | None = None
    config: dict[str, Any] = {}
    count_embeddings: bool = False
    neighbour_heads: bool = False
    spelling_features: Annotated[int, Field(ge=0)] = 0
    save_as: Literal["float32", "float16"] = "float32"

    @validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.start_from is None) == (self.architecture is None):
            raise ValueError("give either start_from or architecture")
        if self.start_from and (self.config or self.count_embeddings or self.neighbour_heads):
            raise ValueError("config, count_embeddings and neighbour_heads are for a new model")
        if self.neighbour_heads and not (self.architecture == "modernbert" and self.config.get("attention_bias")):
            raise ValueError("neighbour_heads needs modernbert with attention_bias")
        return self


class Optimizer(Section):
    name: Literal["lamb", "muon", "adamw"] = "adamw"
    betas: tuple[Share, Share] = (0.9, 0.999)
    epsilon: PositiveFloat = 1e-6
    weight_decay: NonNegativeFloat = 0.01
    clip: PositiveFloat = 1.0


class Schedule(Section):
    warmup: NonNegativeFloat = 0  # a share of the steps if under 1, else a number of steps
    decay: Literal["none", "linear", "sqrt"] = "linear"


class Masking(Section):
    rate: Annotated[float, Field(gt=0, lt=1)] = 0.15
    whole_words: bool = False
    runs: Share = 0
    partial: Share = 0
    random: Share = 0.1
    kept: Share = 0.1


class Segments(Section):
    share: Share
    tokens: tuple[PositiveInt, PositiveInt]

    @validator(mode="after")
    def _ordered(self) -> Self:
        if self.tokens[0] > self.tokens[1]:
            raise ValueError("tokens is the least length, then the greatest")
        return self


class Phase(Section):
    name: Name
    steps: PositiveInt
    batch: PositiveInt
    length: Annotated[int, Field(ge=8)]
    learning_rate: PositiveFloat
    schedule: Schedule | None = None  # None goes on with the schedule of the phase before
    reset_optimizer: bool = False
    mix: dict[str, NonNegativeFloat] | None = None
    masking: Masking = Masking()
    segments: list[Segments] = []
    sampled_softmax: PositiveInt | None = None

    @validator(mode="after")
    def _shares_fit(self) -> Self:
        if sum(segments.share for segments in self.segments) > 1 + 1e-9:
            raise ValueError("the shares of the segments come to more than 1")
        if self.masking.random + self.masking.kept > 1:
            raise ValueError("masking.random and masking.kept come to more than 1")
        return self


class Machine(Section):
    """How the run uses this machine. These may change when it resumes."""

    micro_batch_tokens: PositiveInt | None = None
    precision: Literal["auto", "bfloat16", "float32"] = "auto"
    compile: bool = False
    log_every: PositiveInt = 50
    save_every: PositiveInt = 500
    report_to: list[str] = []


class Recipe(Section):
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    cleaning: Literal["default", "paper"] = "default"
    text: Literal["mixed", "authentic", "transliterated"] = "mixed"
    corpora: Annotated[dict[Name, Corpus], Field(min_length=1)]
    validation: list[str] = []
    tokenizer: Vocabulary | None = None
    model: Model
    optimizer: Optimizer = Optimizer()
    phases: Annotated[list[Phase], Field(min_length=1)]
    machine: Machine = Machine()

    @validator(mode="after")
    def _consistent(self) -> Self:
        if (self.tokenizer is None) == (self.model.start_from is None):
            raise ValueError("a new model needs a tokenizer section, and start_from brings its own")
        if self.phases[0].schedule is None:
            raise ValueError("the first phase needs a schedule")
        if len({phase.name for phase in self.phases}) < len(self.phases):
            raise ValueError("two phases have the same name")
        for source in [*self.validation, *(corpus.source for corpus in self.corpora.values())]:
            if Path(source).name in TEST_SETS:
                raise ValueError(f"{source} is a test set, and is for reporting only")
        for phase in self.phases:
            if unknown := set(phase.mix or ()) - set(self.corpora):
                raise ValueError(f"the mix of phase {phase.name} names {min(unknown)!r}, which is not in corpora")
            if not self.corpora_of(phase):
                raise ValueError(f"phase {phase.name} has no {self.text} text to train on")
        for name in self.corpora:
            if all(phase.mix is not None and name not in phase.mix for phase in self.phases):
                raise ValueError(f"the corpus {name!r} is in no phase's mix, so it would not be trained on")
        return self

    def corpora_of(self, phase: Phase) -> list[str]:
        """The corpora that the phase draws from."""
        return [
            name
            for name, corpus in self.corpora.items()
            if (phase.mix is None or phase.mix.get(name))
            and self.text in ("mixed", "transliterated" if corpus.is_transliterated else "authentic")
        ]

    def settings(self) -> dict[str, Any]:
        """What decides the result."""
        return self.model_dump(mode="json", exclude={"machine"})

    def differences(self, earlier: "Recipe") -> list[str]:
        old, new = dict(_flatten(earlier.settings())), dict(_flatten(self.settings()))
        return [
            f"{key} was {old.get(key, 'not set')} and is now {new.get(key, 'not set')}"
            for key in old | new
            if old.get(key) != new.get(key)
        ]


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))


def load_recipe(recipe: str | Path, overrides: list[str] | None = None) -> Recipe:
    """Read a packaged recipe by name, or a file. An override is `key.path=value`, as in `phases.0.steps=9`."""
    path = RECIPES / f"{recipe}.yaml" if recipe in recipe_names() else Path(recipe)
    if not path.is_file():
        raise JabertError(f"{recipe} is neither a file nor one of the recipes {', '.join(recipe_names())}.")
    try:
        values = yaml.safe_load(path.read_bytes())
        if not isinstance(values, dict):
            raise JabertError(f"{recipe} is not a recipe: it should hold keys such as corpora and phases.")
        for override in overrides or ():
            _override(values, override)
        return Recipe.model_validate(values)
    except yaml.YAMLError as error:
        raise JabertError(f"{recipe} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        problems = (
            ": ".join(filter(None, [".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")]))
            for e in error.errors()
        )
        raise JabertError(f"In the recipe {recipe}, {'; '.join(problems)}.") from error


def _override(values: Any, override: str) -> None:
    path, equals, value = override.partition("=")
    if not equals:
        raise JabertError(f"--set takes key=value, not {override!r}.")
    *parents, last = path.split(".")
    try:
        for key in parents:
            values = values[int(key)] if isinstance(values, list) else values.setdefault(key, {})
        values[int(last) if isinstance(values, list) else last] = yaml.safe_load(value)
    except (IndexError, ValueError, TypeError, AttributeError) as error:
        raise JabertError(f"The recipe has no place {path}.") from error


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(child, f"{path}.{key}" if path else str(key))
    else:
        yield path, value

"""The recipe of a masked language model."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from pydantic import model_validator as validator

from jabert_hf.training.recipe import BaseRecipe, Name, Section, Share, Stage, check_phases, refuse_test_sets


class Likeness(Section):
    corpus: Name
    share: Annotated[float, Field(gt=0, le=1)]


class Corpus(Section):
    source: str
    where: dict[str, list[str | int]] = {}
    optional: bool = False
    spelling_noise: Share = 0
    tokenizer_weight: NonNegativeFloat = 1
    most_like: Likeness | None = None

    @property
    def is_transliterated(self) -> bool:
        return self.source == "ja-openiti"


class Vocabulary(Section):
    style: Literal["paper", "abbreviations", "skeleton"]
    size: PositiveInt


class Model(Section):
    start_from: str | None = None
    average_with: list[str] = []
    layers: list[NonNegativeInt] = []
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
        if self.start_from and (self.count_embeddings or self.neighbour_heads):
            raise ValueError("count_embeddings and neighbour_heads are for a new model")
        if self.start_from and not all("dropout" in key or key == "intermediate_size" for key in self.config):
            raise ValueError("with start_from, config may only set dropout and intermediate_size")
        if self.architecture and (self.average_with or self.layers):
            raise ValueError("average_with and layers need start_from")
        if self.layers and self.layers[0] != 0:
            raise ValueError("layers starts with 0, the layer that reads the embeddings")
        if self.neighbour_heads and not (self.architecture == "modernbert" and self.config.get("attention_bias")):
            raise ValueError("neighbour_heads needs modernbert with attention_bias")
        return self


class Masking(Section):
    rate: Annotated[float, Field(gt=0, lt=1)] = 0.15
    whole_words: bool = False
    runs: Share = 0
    partial: Share = 0
    random: Share = 0.1
    kept: Share = 0.1
    swapped: Share = 0


class Segments(Section):
    share: Share
    tokens: tuple[PositiveInt, PositiveInt]

    @validator(mode="after")
    def _ordered(self) -> Self:
        if self.tokens[0] > self.tokens[1]:
            raise ValueError("tokens is the least length, then the greatest")
        return self


class Phase(Stage):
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


class Distillation(Section):
    teachers: Annotated[list[str], Field(min_length=1)]
    weight: Share = 0.7


class Recipe(BaseRecipe):
    cleaning: Literal["default", "paper"] = "default"
    text: Literal["mixed", "authentic", "transliterated"] = "mixed"
    corpora: Annotated[dict[Name, Corpus], Field(min_length=1)]
    validation: list[str] = []
    tokenizer: Vocabulary | None = None
    tokenizer_from: str | None = None
    model: Model
    distillation: Distillation | None = None
    phases: Annotated[list[Phase], Field(min_length=1)]

    @validator(mode="after")
    def _consistent(self) -> Self:
        if sum(origin is not None for origin in (self.tokenizer, self.tokenizer_from, self.model.start_from)) != 1:
            raise ValueError("a new model needs a tokenizer section or tokenizer_from, and start_from brings its own")
        refuse_test_sets([*self.validation, *(corpus.source for corpus in self.corpora.values())])
        check_phases(self.phases, self.corpora)
        needed = [name for name, corpus in self.corpora.items() if not (corpus.optional or corpus.most_like)]
        for name, corpus in self.corpora.items():
            if corpus.most_like and corpus.most_like.corpus not in needed:
                raise ValueError(f"most_like of {name} has to name one of {', '.join(needed)}")
        for phase in self.phases:
            if phase.masking.swapped and not self.model.start_from:
                raise ValueError("masking.swapped needs start_from, whose embeddings say which words are alike")
            if not self.corpora_of(phase):
                raise ValueError(f"phase {phase.name} has no {self.text} text to train on")
        return self

    def corpora_of(self, phase: Phase) -> list[str]:
        """The corpora that the phase draws from."""
        return [
            name
            for name, corpus in self.corpora.items()
            if (phase.mix is None or phase.mix.get(name))
            and self.text in ("mixed", "transliterated" if corpus.is_transliterated else "authentic")
        ]

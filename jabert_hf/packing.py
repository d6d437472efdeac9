"""Remake what the package carries, in order. What is up to date is left alone, so a run that was cut short goes on."""

import json
import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from jabert_hf.datasets.reference_text import write_word_lists
from jabert_hf.errors import JabertError
from jabert_hf.evaluation.arabic_script import evaluate_arabic
from jabert_hf.evaluation.calibration import calibrate
from jabert_hf.evaluation.entities import evaluate_entities
from jabert_hf.evaluation.genizah import evaluate_genizah
from jabert_hf.evaluation.homographs import evaluate_homographs
from jabert_hf.evaluation.niqqud import evaluate_niqqud
from jabert_hf.evaluation.records import load_results, save_result, write_results
from jabert_hf.evaluation.validation import VALIDATORS
from jabert_hf.folders import MANIFEST, add_file
from jabert_hf.hub.export import MASKED_LM, kind_of
from jabert_hf.pointing.model import CharacterModel
from jabert_hf.pointing.weighing import Weights
from jabert_hf.resources import (
    ARABIC_LEXICON,
    ARABIC_WEIGHTS,
    CALIBRATION,
    DOCUMENT_TYPES,
    GRAPHS,
    HEADS,
    PACKAGE,
    PACKAGED,
    PACKAGED_MODEL,
    TAGGER,
    TASK_MODELS,
    TEXTS,
    TRAINING_RECORD,
    WEIGHTS,
    WORD_LIST,
    WORD_PAIRS,
)
from jabert_hf.runtime.folder import ModelFolder
from jabert_hf.runtime.graph import Graph
from jabert_hf.runtime.masked_lm import MaskedLM
from jabert_hf.runtime.modernbert import GraphNetwork
from jabert_hf.tagging.document_types import document_vectors
from jabert_hf.tagging.model import WordModel
from jabert_hf.training.recipe_files import load_recipe
from jabert_hf.training.tasks.pointing.decoding import make_decoder
from jabert_hf.training.tasks.tagging.reviser_fitting import is_reviser_fitted, refit_reviser
from jabert_hf.training.tasks.tagging.type_head import fit_type_head, labelled_documents

logger = logging.getLogger(__name__)

#: Where each kind of trained model goes. The tagger is always trained here, on the packaged encoder.
HOMES = {MASKED_LM: PACKAGED_MODEL} | {kind: home for kind, home in TASK_MODELS.items() if home != TAGGER}


class Step(NamedTuple):
    name: str
    is_current: Callable[[], bool]
    remake: Callable[[], None]


@dataclass(frozen=True)
class Packer:
    data: Path
    index: Path | None
    #: Gets a folder for each training run.
    runs: Path

    def pack(self, models: Sequence[Path] = ()) -> Iterator[str]:
        """Put these models in the place of the packaged ones, and name each thing that is then remade."""
        if not (PACKAGE.parent / "pyproject.toml").is_file():
            raise JabertError("`jabert pack` changes the package's own files: run it in a clone that pip -e installed.")
        given = {_kind(model): model for model in models}
        if len(given) < len(models):
            raise JabertError("Two of these models are of one kind.")
        for step in self.steps(given):
            if not step.is_current():
                logger.info("Remaking %s", step.name)
                step.remake()
                ModelFolder.forget_packaged()
                yield step.name

    def steps(self, given: dict[str, Path]) -> Iterator[Step]:
        lists = (WORD_LIST, WORD_PAIRS)
        yield Step("the word lists", lambda: all(map(Path.exists, lists)), partial(write_word_lists, self.data, *lists))
        for kind, home in HOMES.items():
            model = given.get(kind)
            yield Step(f"assets/{home.relative_to(PACKAGED_MODEL.parent)}", *self._placing(kind, model, home))
        yield Step("the tagger", partial(_names_encoder, TAGGER / "config.json", "tagging"), self._train_tagger)
        yield Step("the graphs", lambda: set(GRAPHS.iterdir()) == set(packaged_graphs()), _write_graphs)
        yield Step("the reviser of names", is_reviser_fitted, partial(refit_reviser, self.data))
        yield Step("the decoder for Arabic script", _is_decoder_fitted, self._make_decoder)
        yield Step("the head for types", partial(_names_encoder, DOCUMENT_TYPES), self._fit_types)
        is_calibrated = partial(_names_encoder, PACKAGED_MODEL / CALIBRATION)
        yield Step("the ranker and its calibration", is_calibrated, self._calibrate)
        yield self._scoring("genizah", PACKAGED_MODEL, lambda: evaluate_genizah(_language_model(), self.data))
        yield self._scoring("homographs", PACKAGED_MODEL, lambda: evaluate_homographs(_language_model(), self.data))
        yield self._scoring("niqqud", HOMES["niqqud"], lambda: evaluate_niqqud([PACKAGED], self.data, False))
        yield self._scoring("arabic", HOMES["arabic"], lambda: evaluate_arabic([PACKAGED], self.data, False))
        yield self._scoring("entities", TAGGER, lambda: evaluate_entities([PACKAGED], "ja-pgp", self.data, False))

    def _placing(self, kind: str, model: Path | None, home: Path) -> tuple[Callable[[], bool], Callable[[], None]]:
        def is_current() -> bool:
            there = _fingerprint(home)
            return there is not None and (model is None or there == _fingerprint(model))

        def remake() -> None:
            trained = model or self._train("compact" if kind == MASKED_LM else kind)
            _replace(home, [path for path in trained.iterdir() if path.name not in (MANIFEST, "README.md")])

        return is_current, remake

    def _train(self, name: str, run: str = "", overrides: Sequence[str] = ()) -> Path:
        recipe = load_recipe(name, list(overrides))
        task = getattr(recipe, "task", "masked_lm")
        train = import_module(f"jabert_hf.training.tasks.{task}.run").train
        return Path(train(recipe, self.runs / (run or name), self.data, VALIDATORS[task]))

    def _train_tagger(self) -> None:
        encoder = _fingerprint(PACKAGED_MODEL)
        first = self._train("genizah-names", f"genizah-names-{encoder:.8}-teacher")
        taught = f"corpora.genizah.teacher={json.dumps(str(first), ensure_ascii=False)}"
        trained = self._train("genizah-names", f"genizah-names-{encoder:.8}", [taught])
        _replace(TAGGER, [trained / name for name in (HEADS, TRAINING_RECORD, TEXTS)])
        config = json.loads((trained / "config.json").read_bytes())
        config["tagging"]["encoder"] = encoder
        add_file(TAGGER, "config.json", json.dumps(config, indent=2, sort_keys=True) + "\n")

    def _make_decoder(self) -> None:
        write_results({}, HOMES["arabic"])  # they name the character model alone, and would pass for the new decoder's
        make_decoder(self.data)

    def _fit_types(self) -> None:
        encoder, (documents, types) = ModelFolder.open(None), labelled_documents(self.data)
        fit_type_head(document_vectors(encoder, documents), types, encoder.fingerprint).save(DOCUMENT_TYPES)

    def _calibrate(self) -> None:
        calibrate(PACKAGED_MODEL, self.data, self.index, afresh=not (PACKAGED_MODEL / CALIBRATION).is_file())

    def _scoring(self, benchmark: str, home: Path, evaluate: Callable[[], dict[str, Any]]) -> Step:
        name = f"the scores on `{benchmark}`"
        return Step(name, lambda: benchmark in load_results(home), lambda: save_result(evaluate(), PACKAGED, home))


def packaged_graphs() -> dict[Path, Graph]:
    """Those that a scholar's commands run, by their files."""
    pointers = (CharacterModel(scheme).network for scheme in ("arabic", "niqqud"))
    graphs: dict[Path, Graph] = {}
    for network in (ModelFolder.open(None).network("MaskedLM"), WordModel().network, *pointers):
        assert isinstance(network, GraphNetwork)
        graphs |= {graph.packaged: graph for graph in (network.encoder, network.head)}
    return graphs


def _write_graphs() -> None:
    graphs = packaged_graphs()
    for path in set(GRAPHS.iterdir()) - set(graphs):
        path.unlink()
    for path, graph in graphs.items():
        path.write_bytes(graph.serialise())


def _kind(model: Path) -> str:
    kind = kind_of(model)
    if kind not in HOMES:
        raise JabertError(f"{model} is a tagger, and the packaged one is trained here, on the packaged encoder.")
    if not ModelFolder(str(model)).runs_as_graph:
        raise JabertError(f"{model} cannot be packaged: only a ModernBERT runs without torch.")
    return kind


def _fingerprint(folder: Path) -> str | None:
    return ModelFolder(str(folder)).fingerprint if folder.is_dir() else None


def _names_encoder(record: Path, section: str | None = None) -> bool:
    if not record.is_file():
        return False
    stored = json.loads(record.read_bytes())
    return bool((stored[section] if section else stored).get("encoder") == _fingerprint(PACKAGED_MODEL))


def _is_decoder_fitted() -> bool:
    is_there = ARABIC_LEXICON.is_file() and ARABIC_WEIGHTS.is_file()
    return is_there and Weights.load(ARABIC_WEIGHTS).model == _fingerprint(HOMES["arabic"])


def _replace(home: Path, files: Sequence[Path]) -> None:
    """The weights come last, since they say that the rest is there. The old ranker has a part that suits any model."""
    home.mkdir(parents=True, exist_ok=True)
    for path in set(home.iterdir()) - {home / CALIBRATION}:
        path.unlink()
    for path in sorted(files, key=lambda path: path.name == WEIGHTS):
        shutil.copyfile(path, home / path.name)


def _language_model() -> list[tuple[str, MaskedLM]]:
    return [(PACKAGED, MaskedLM.from_pretrained(PACKAGED))]

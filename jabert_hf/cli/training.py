"""`jabert build`, `train`, `pack` and `show`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from jabert_hf.cli.options import Data, Index
from jabert_hf.cli.output import print_table
from jabert_hf.datasets.catalog import NAMES, builder_class
from jabert_hf.errors import JabertError
from jabert_hf.resources import LAUNCH_CONFIGS, RECIPES, recipe_names

if TYPE_CHECKING:
    from jabert_hf.training.plan import Plan

logger = logging.getLogger(__name__)


def build(
    names: Annotated[
        list[str] | None, Argument(help=f"{', '.join(NAMES)}. By default, all with a public source.")
    ] = None,
    source: Annotated[
        Path | None, Option(help="A local copy of one dataset's source: folder, archive or file.")
    ] = None,
    output: Annotated[Path, Option(help="The folder in which each dataset gets its own.")] = Path(),
    workers: Annotated[int | None, Option(min=1, help="Processes to use. By default, one for each core.")] = None,
) -> None:
    """Build datasets as Parquet with a card, ready for load_dataset."""
    from jabert_hf.datasets.build import build_dataset
    from jabert_hf.datasets.gathering import announce_downloads
    from jabert_hf.folders import check_replaceable

    if source is not None and len(names or ()) != 1:
        raise JabertError("--source is the source of one dataset: name exactly one.")
    names = list(dict.fromkeys(names or (name for name in NAMES if builder_class(name).SOURCES)))
    for name in names:
        check_replaceable(output / builder_class(name).NAME)
    if source is None:
        announce_downloads(names)
    for name in names:
        logger.info("Building %s", name)
        report = build_dataset(name, output, source, workers)
        sizes = (f"{split} {rows:,} rows, {report.words[split]:,} words" for split, rows in report.rows.items())
        print(f"{report.folder}: {'; '.join(sizes)}")
        for reason, count in report.dropped.items():
            print(f"  dropped {count:,}: {reason}")


def train(
    recipe: Annotated[str, Argument(help=f"Your own YAML file, or one of {', '.join(recipe_names())}.")],
    output: Annotated[Path | None, Option(help="The run's folder. By default runs/RECIPE.")] = None,
    data: Data = Path(),
    texts: Annotated[
        Path | None, Option(help="Your transcriptions' folder or CoNLL file, as the corpus 'own'.")
    ] = None,
    model: Annotated[str | None, Option(help="The model to start from, for a recipe that continues one.")] = None,
    overrides: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Change a setting, as in phases.0.steps=200."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the plan, and do nothing.")] = False,
    prepare_only: Annotated[bool, Option("--prepare-only", help="Stop once the token arrays are written.")] = False,
    cools_down: Annotated[
        bool, Option("--cool-down", help="End the phase of constant rate at the last checkpoint, and start the decay.")
    ] = False,
) -> None:
    """Train a model by a recipe. The same command resumes a run that was cut short."""
    import json

    from jabert_hf.training.cooldown import as_cut, cool_down
    from jabert_hf.training.recipe_files import load_recipe
    from jabert_hf.training.run_folder import RunFolder

    given = {"corpora.own.source": texts, "model.start_from": model}
    shorthands = [f"{key}={json.dumps(str(value), ensure_ascii=False)}" for key, value in given.items() if value]
    settings = load_recipe(recipe, [*shorthands, *(overrides or ())])
    output = output or Path("runs", Path(recipe).stem)

    folder = RunFolder(output.resolve())
    if cools_down and not dry_run:
        cool_down(settings, folder)
    settings = as_cut(settings, folder)

    task = getattr(settings, "task", "masked_lm")
    run = import_module(f"jabert_hf.training.tasks.{task}.run")

    if dry_run:
        _print_plan(run.plan(settings))
    elif prepare_only:
        print(f"The tokens are in {run.prepare_run(settings, output, data).tokens}")
    else:
        from jabert_hf.evaluation.validation import VALIDATORS
        from jabert_hf.training.machine import leave_process_group

        if run.train(settings, output, data, VALIDATORS[task]).exists():
            logger.info("The model is in %s", folder.model)
        else:
            logger.info("The time is up after step %s. The same command goes on.", f"{folder.last_step():,}")
        leave_process_group()


def pack(
    models: Annotated[
        list[Path] | None, Option("--model", help="A language or pointing model that takes the packaged one's place.")
    ] = None,
    data: Data = Path(),
    index: Index = None,
    runs: Annotated[Path, Option(help="The folder for the training runs that it needs.")] = Path("runs"),
) -> None:
    """In a clone, remake the packaged files that are out of date."""
    from jabert_hf.packing import Packer

    remade = list(Packer(data, index, runs).pack(models or ()))
    print(f"Remade {', '.join(remade)}." if remade else "Everything is up to date.")


def show(
    name: Annotated[str, Argument(help="A recipe, or one-gpu, one-node, several-nodes or deepspeed.")],
) -> None:
    """Print a packaged recipe or launch configuration, to save and edit."""
    files = {path.stem: path for folder in (RECIPES, LAUNCH_CONFIGS) for path in sorted(folder.iterdir())}
    if name not in files:
        raise JabertError(f"There is no {name!r} to show: choose from {', '.join(files)}.")
    print(files[name].read_text(encoding="utf-8"), end="")


def _print_plan(plan: "Plan") -> None:
    print(f"{plan.parameters / 1e6:.{0 if plan.parameters > 1e8 else 1}f}M parameters ({plan.parameters:,})")
    print(f"{plan.steps:,} steps, {_amount(plan.tokens)} tokens")
    print(f"{plan.processes} process{'es' * (plan.processes > 1)} on {plan.device}\n")
    print_table(
        ["phase", "steps", "length", "global batch", "rate", "tokens", "micro-batch", "accumulation"],
        (
            [
                phase.name,
                f"{phase.steps:,}",
                phase.length,
                f"{phase.batch:,}",
                f"{phase.learning_rate:g}",
                _amount(phase.steps * phase.batch * phase.length),
                rows,
                count,
            ]
            for phase, count, rows in plan.phases
        ),
    )


def _amount(tokens: int) -> str:
    return f"{tokens / 1e9:.2f}B" if tokens >= 1e9 else f"{tokens / 1e6:.2f}M"

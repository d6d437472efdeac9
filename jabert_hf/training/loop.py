"""Run a job to its end, or go on with one that was cut short."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import PrinterCallback, TrainingArguments

from jabert_hf.errors import JabertError
from jabert_hf.training import machine
from jabert_hf.training.callbacks import Checkpoints, Deadline, Measurements, Phases, Progress
from jabert_hf.training.full_disk import explaining_full_disk
from jabert_hf.training.own_texts import Checksums, describe_changes, own_checksums
from jabert_hf.training.recipe import BaseRecipe, Stage
from jabert_hf.training.resuming import check_fit
from jabert_hf.training.run_folder import RunFolder
from jabert_hf.training.steps import StepBatches
from jabert_hf.training.timeline import Timeline
from jabert_hf.training.trainer import PhasedTrainer

logger = logging.getLogger(__name__)

Scores = dict[str, float]
_ANEW = "choose another --output."


class Worker(NamedTuple):
    micro_batch_tokens: int
    process: int
    processes: int


class Job(NamedTuple):
    #: Takes a micro-batch, and returns its `loss`.
    network: torch.nn.Module
    batches: StepBatches[Any]
    #: Writes the model, after so many steps, to a folder, and returns its validation scores.
    save: Callable[[int, Path], Scores]
    #: The scores that are logged during the run.
    measure: Callable[[], Scores] = dict


#: Sets a job up. The flag is false when a checkpoint will replace the weights.
Start = Callable[[Worker, bool], Job]


def claim_run(recipe: BaseRecipe, output: Path, data: Path, preparer: str, *more: Any) -> RunFolder:
    """Claim the folder and prepare its tokens. Of several processes the first does it, and the rest wait.

    `preparer` is a module with `prepare`. It is imported only if needed, so that a machine without the datasets
    library can train from prepared tokens.
    """
    run = RunFolder(output.resolve())
    with explaining_full_disk(run), run.preparing():
        run.claim(recipe)
        texts = own_checksums(recipe)
        if not run.tokens.exists():
            run.record_own_texts(texts)
        elif not _has_to_prepare_again(run, texts):
            return run
        with run.training():
            import_module(preparer).prepare(recipe, data, run.tokens, *more)
            run.record_own_texts(texts)
    return run


def _has_to_prepare_again(run: RunFolder, texts: Checksums) -> bool:
    """Changed texts are read again, unless the run has learnt from the old ones."""
    before, has_begun = run.own_texts(), run.last_step() > 0 or run.model.exists()
    if before is None:
        if texts and has_begun:
            logger.warning("This run has the texts as they were at its start. To train on any changes, %s", _ANEW)
        return bool(texts) and not has_begun
    changes = describe_changes(before, texts)
    if changes and has_begun:
        raise JabertError(
            f"Your texts have changed since the run in {run.path} began ({changes}): change them back, or {_ANEW}"
        )
    if changes:
        logger.info("Your texts have changed (%s), and are read again.", changes)
    return bool(changes)


def run_job(recipe: BaseRecipe, phases: Sequence[Stage], run: RunFolder, start: Start) -> Path:
    """Train to the end, or until the time is up. Returns the folder that the model has at the end."""
    if run.model.exists():
        logger.info("This run is finished already. To train anew, choose another --output.")
        return run.model
    arguments = training_arguments(recipe, run, Timeline(phases).steps)
    with explaining_full_disk(run), ExitStack() as stack:
        if arguments.process_index == 0:
            stack.enter_context(run.training())
            stack.callback(run.discard_unsealed)
        _train(recipe, run, arguments, start)
    return run.model


def _train(recipe: BaseRecipe, run: RunFolder, arguments: TrainingArguments, start: Start) -> None:
    machine.keep_freed_memory()
    step = run.last_step()
    # Each keeps the optimiser's state in its own way, and Trainer would go on without it.
    if step and (run.checkpoint(step) / "optimizer.pt").exists() == bool(arguments.deepspeed):
        was = "without" if arguments.deepspeed else "with"
        raise JabertError(f"This run was started {was} DeepSpeed, and has to be resumed {was} it.")
    worker = Worker(machine.micro_batch_tokens(recipe.machine), arguments.process_index, arguments.world_size)
    job = start(worker, not step)
    check_fit(job.network, run)
    trainer = PhasedTrainer(job.network, arguments, recipe, job.batches, first_step=step)
    timeline = job.batches.timeline

    def finish_phase(index: int) -> None:
        phase = timeline.phases[index]
        folder = run.model if phase is timeline.phases[-1] else run.phase_model(phase.name)
        report(job.save(trainer.state.global_step, folder))

    def report(scores: Scores) -> None:
        if scores:
            shown = (f"{name} {score:{'.3f' if name.startswith('loss') else '.1%'}}" for name, score in scores.items())
            logger.info("Validation: %s", ", ".join(shown))
            trainer.log({f"eval_{name}": score for name, score in scores.items()})

    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Phases(timeline, finish_phase))
    if every := recipe.machine.measure_every:
        trainer.add_callback(Measurements(timeline, every, lambda: report(job.measure())))
    if minutes := recipe.machine.minutes:
        trainer.add_callback(Deadline(minutes, trainer.accelerator))
    trainer.add_callback(Progress(timeline))
    trainer.add_callback(Checkpoints(run, trainer.accelerator.wait_for_everyone))
    if step:
        logger.info("Resuming after step %s", f"{step:,}")
    trainer.train(resume_from_checkpoint=str(run.checkpoint(step)) if step else None)


def training_arguments(recipe: BaseRecipe, run: RunFolder, steps: int) -> TrainingArguments:
    has_gpu = torch.cuda.is_available()
    arguments = TrainingArguments(
        output_dir=str(run.checkpoints),
        run_name=run.path.name,
        max_steps=steps,
        per_device_train_batch_size=1,
        max_grad_norm=recipe.optimizer.clip,
        seed=recipe.seed,
        ignore_data_skip=True,
        logging_steps=recipe.machine.log_every,
        logging_nan_inf_filter=False,
        save_steps=recipe.machine.save_every,
        report_to=recipe.machine.report_to,
        disable_tqdm=True,
        dataloader_num_workers=4 if has_gpu else 0,
        ddp_find_unused_parameters=False,
        ddp_broadcast_buffers=False,
        **machine.launch_arguments(recipe),
    )
    arguments._n_gpu = min(arguments.n_gpu, 1)  # DataParallel would cut a packed batch's fields apart
    return arguments

"""Run a recipe, from the corpora to a model folder, or go on with one that was cut short."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import torch
from filelock import FileLock, Timeout
from transformers import PreTrainedModel, PrinterCallback, TrainingArguments

from jabert_hf.errors import JabertError
from jabert_hf.pretraining import machine
from jabert_hf.pretraining.batches import Batches
from jabert_hf.pretraining.callbacks import Checkpoints, Phases, Progress
from jabert_hf.pretraining.initialisation import build_model, model_config
from jabert_hf.pretraining.network import Network
from jabert_hf.pretraining.recipe import Recipe
from jabert_hf.pretraining.run_folder import RunFolder
from jabert_hf.pretraining.saving import save_model
from jabert_hf.pretraining.spelling import SpellingEmbeddings
from jabert_hf.pretraining.tokens import TokenStore
from jabert_hf.pretraining.trainer import PhasedTrainer

logger = logging.getLogger(__name__)

#: Scores a model on a store's validation documents.
Validator = Callable[[PreTrainedModel, TokenStore], dict[str, float]]


def prepare_run(recipe: Recipe, output: Path, data: Path) -> RunFolder:
    """Claim the folder and prepare its tokens. Of several processes the first does it, and the rest wait."""
    max_length = model_config(recipe).max_position_embeddings
    run = RunFolder(output.resolve())
    with FileLock(_lock_file(run, "preparing")):
        run.claim(recipe)
        if not run.tokens.exists():
            # Imported here, so that a machine without the datasets library can train from prepared tokens.
            from jabert_hf.pretraining.prepare import prepare

            prepare(recipe, data, run.tokens, max_length)
    return run


def pretrain(recipe: Recipe, output: Path, data: Path, validate: Validator) -> Path:
    """Train to the end, and return the model's folder."""
    if small := [phase.name for phase in recipe.phases if phase.batch < machine.processes()]:
        raise JabertError(f"Phase {small[0]} has fewer rows than there are processes ({machine.processes()}).")
    run = prepare_run(recipe, output, data)
    if run.model.exists():
        logger.info("This run is finished already. To train anew, choose another --output.")
        return run.model
    arguments = training_arguments(recipe, run)
    with ExitStack() as stack:
        if arguments.process_index == 0:
            try:
                stack.enter_context(FileLock(_lock_file(run, "training"), timeout=0))
            except Timeout as error:
                raise JabertError(f"Another command is training in {output} now.") from error
        _train(recipe, run, arguments, validate)
    return run.model


def build_network(recipe: Recipe, store: TokenStore, head_start: bool = True) -> Network:
    model = build_model(recipe, store, head_start)
    spelling = None
    if size := recipe.model.spelling_features:
        tokens = store.tokenizer.convert_ids_to_tokens(list(range(model.config.vocab_size)))
        spelling = SpellingEmbeddings(tokens, size, model.config.hidden_size)
    return Network(model, spelling, machine.uses_bfloat16(recipe.machine), machine.compiles(recipe.machine))


def _train(recipe: Recipe, run: RunFolder, arguments: TrainingArguments, validate: Validator) -> None:
    machine.keep_freed_memory()
    store, step = TokenStore(run.tokens), run.last_step()
    # Each keeps the optimiser's state in its own way, and Trainer would go on without it.
    if step and (run.checkpoint(step) / "optimizer.pt").exists() == bool(arguments.deepspeed):
        was = "without" if arguments.deepspeed else "with"
        raise JabertError(f"This run was started {was} DeepSpeed, and has to be resumed {was} it.")
    tokens = machine.micro_batch_tokens(recipe.machine)
    batches = Batches(recipe, store, tokens, arguments.process_index, arguments.world_size)
    network = build_network(recipe, store, head_start=not step)
    trainer = PhasedTrainer(network, arguments, recipe, batches, first_step=step)

    def finish_phase(index: int) -> None:
        model, phase = network.export(), recipe.phases[index]
        if scores := validate(model, store):
            logger.info("Validation: %s", ", ".join(f"{name} {score:.1%}" for name, score in scores.items()))
            trainer.log({f"eval_{name}": score for name, score in scores.items()})
        folder = run.model if phase is recipe.phases[-1] else run.phase_model(phase.name)
        save_model(model, recipe, store, trainer.state.global_step, scores, folder)

    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Phases(batches.timeline, finish_phase))
    trainer.add_callback(Progress(batches.timeline))
    trainer.add_callback(Checkpoints(run, trainer.accelerator.wait_for_everyone))
    if step:
        logger.info("Resuming after step %s", f"{step:,}")
    trainer.train(resume_from_checkpoint=str(run.checkpoint(step)) if step else None)


def training_arguments(recipe: Recipe, run: RunFolder) -> TrainingArguments:
    has_gpu = torch.cuda.is_available()
    arguments = TrainingArguments(
        output_dir=str(run.checkpoints),
        run_name=run.path.name,
        max_steps=sum(phase.steps for phase in recipe.phases),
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
        dataloader_pin_memory=has_gpu,
        ddp_find_unused_parameters=False,
        ddp_broadcast_buffers=False,
        **machine.launch_arguments(recipe),
    )
    arguments._n_gpu = min(arguments.n_gpu, 1)  # DataParallel would cut a packed batch's fields apart
    return arguments


def _lock_file(run: RunFolder, purpose: str) -> Path:
    return run.path.with_name(f".{run.path.name}.{purpose}.lock")

"""What this machine can do, and how to start `Trainer` on it."""

import ctypes
import json
import os
import platform
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from jabert_hf.errors import JabertError
from jabert_hf.resources import LAUNCH_CONFIGS
from jabert_hf.training.recipe import BaseRecipe, Machine, Stage


def processes() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def device() -> torch.device:
    """This process's own GPU, or the CPU."""
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cpu")


def check_rows(phases: Sequence[Stage]) -> None:
    if small := [phase.name for phase in phases if phase.batch < processes()]:
        raise JabertError(f"Phase {small[0]} has fewer rows than there are processes ({processes()}).")


def uses_bfloat16(machine: Machine) -> bool:
    """Where the hardware lacks bfloat16, emulating it is far slower than float32."""
    if machine.precision != "auto":
        return machine.precision == "bfloat16"
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def compiles(machine: Machine) -> bool:
    return machine.compile and any(map(shutil.which, ("g++", "clang++")))


def micro_batch_tokens(machine: Machine) -> int:
    """By default about what BERT-base needs to fill half of a GPU's memory."""
    if machine.micro_batch_tokens:
        return machine.micro_batch_tokens
    if torch.cuda.is_available():
        return max(2048, 512 * (torch.cuda.get_device_properties(0).total_memory // 2**30))
    return 8192


def keep_freed_memory() -> None:
    """Stop glibc from handing each large tensor back to the system, only to fault it in again next step."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4
        libc = ctypes.CDLL("libc.so.6")
        libc.mallopt(mmap_max, 0)
        libc.mallopt(trim_threshold, 2**31 - 1)


def launch_arguments(recipe: BaseRecipe) -> dict[str, Any]:
    """The `TrainingArguments` that follow from how the process was launched."""
    # The network casts for itself. DeepSpeed's mixed precision would flatten the weights, as ZeRO does.
    os.environ["ACCELERATE_MIXED_PRECISION"] = "no"
    if not torch.cuda.is_available():
        os.environ.setdefault("DS_ACCELERATOR", "cpu")  # or DeepSpeed, if installed, warns on import
    if os.environ.get("ACCELERATE_USE_DEEPSPEED") != "true":
        return {"use_cpu": not torch.cuda.is_available()}
    arguments: dict[str, Any] = {"deepspeed": _deepspeed_config(recipe)}
    # accelerate refuses a launcher's settings beside a DeepSpeed configuration. They are in it now.
    os.environ.pop("ACCELERATE_CONFIG_DS_FIELDS", None)
    if not torch.cuda.is_available():
        import deepspeed
        from accelerate import PartialState

        # Left alone, DeepSpeed compiles an extension that it does not need, and accelerate finds no backend.
        deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
        PartialState(backend="gloo")
        arguments["accelerator_config"] = {"use_configured_state": True}
    return arguments


def leave_process_group() -> None:
    """Its threads free tensors in the background, and abort the process if Python is shutting down by then."""
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()


def _deepspeed_config(recipe: BaseRecipe) -> dict[str, Any]:
    own = os.environ.get("ACCELERATE_DEEPSPEED_CONFIG_FILE", "none")
    config = json.loads((LAUNCH_CONFIGS / "deepspeed.json" if own == "none" else Path(own)).read_bytes())
    zero = config.setdefault("zero_optimization", {})
    if own == "none":
        zero["stage"] = int(os.environ.get("ACCELERATE_DEEPSPEED_ZERO_STAGE", zero["stage"]))
    if zero.get("stage", 0) != 0:
        raise JabertError(
            f"Use ZeRO stage 0, not {zero['stage']}: higher stages flatten the weights, "
            "and LAMB and Muon work on each matrix by itself."
        )
    for key in ("optimizer", "scheduler", "bf16", "fp16"):
        if key in config and config[key].get("enabled", True):
            raise JabertError(f"Remove {key!r} from the DeepSpeed configuration: the recipe decides it.")
    return dict(config, gradient_clipping=recipe.optimizer.clip, gradient_accumulation_steps=1)

"""Where the packaged files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
#: The name by which options and recipes refer to the packaged model.
PACKAGED = "packaged"
PACKAGED_MODEL = PACKAGE / "model"
RECIPES = PACKAGE / "recipes"
LAUNCH_CONFIGS = PACKAGE / "launch"
#: In a model folder, the file that says how it was trained.
TRAINING_RECORD = "training.json"

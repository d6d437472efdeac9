"""Where the packaged files are, and what the files of a model folder are called."""

from pathlib import Path

PACKAGE = Path(__file__).parent
#: The name by which options and recipes refer to the packaged model.
PACKAGED = "packaged"
PACKAGED_MODEL = PACKAGE / "model"
RECIPES = PACKAGE / "recipes"
LAUNCH_CONFIGS = PACKAGE / "launch"
WORD_LIST = PACKAGE / "words.tsv.gz"

TRAINING_RECORD = "training.json"  # how the model was trained
TEXTS = "texts.tsv"  # on which texts
CALIBRATION = "calibration.json"  # the weights that turn restoration's evidence into probabilities
RESULTS = "results.json"  # its scores on the test sets

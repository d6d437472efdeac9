"""Where the packaged files are, and what the files of a model folder are called."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE / "assets"
#: The name by which options and recipes refer to the packaged model.
PACKAGED = "packaged"
PACKAGED_MODEL = ASSETS / "model"
#: A model folder for each pointing scheme.
POINTERS = ASSETS / "pointers"
TAGGER = ASSETS / "tagger"
#: The packaged models for pointing and tagging, by the names that export and push know.
TASK_MODELS = {name: POINTERS / name for name in ("niqqud", "full-spelling", "arabic")} | {"tagger": TAGGER}
RECIPES = PACKAGE / "training" / "recipes"
LAUNCH_CONFIGS = PACKAGE / "training" / "launch"
DOCUMENT_TYPES = ASSETS / "document-types.json"
#: The ONNX graphs of the packaged models. They hold no weights.
GRAPHS = ASSETS / "graphs"
WORD_PAIRS = ASSETS / "word-pairs.txt"
WORD_LIST = ASSETS / "words.tsv.gz"
#: What decides among the readings of a word in Arabic script: counts of words, and the weights of the evidence.
ARABIC_LEXICON = ASSETS / "arabic-lexicon.npz"
ARABIC_WEIGHTS = ASSETS / "arabic-weights.npz"

WEIGHTS = "model.safetensors"
TRAINING_RECORD = "training.json"  # how the model was trained
TEXTS = "texts.tsv"  # on which texts
WORD_LISTS = "word-lists.tsv.gz"  # the hints of a pointing model
HEADS = "heads.safetensors"  # what a tagger has beside its stock encoder
REVISER = "reviser.safetensors"  # its second stage, if it has one
VOCABULARY = "vocabulary.json"  # the words of a BiLSTM
CALIBRATION = "calibration.json"  # the weights that turn restoration's evidence into probabilities
RESULTS = "results.json"  # its scores on the test sets


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))

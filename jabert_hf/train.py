"""`accelerate launch -m jabert_hf.train RECIPE`, which is `jabert train RECIPE` under a launcher."""

import sys

from jabert_hf.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])

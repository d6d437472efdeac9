"""What pretraining, pointing and tagging share: recipes, the trainer, and the folder of a run."""

"""One `datasets` builder for each corpus or test set: where its files are and what a row is."""

"""Model folders with their cards, and publishing on the Hugging Face Hub."""

"""Templates of the cards, which are filled from real builds and runs."""

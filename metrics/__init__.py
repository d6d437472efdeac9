"""One `evaluate` module in each folder, which loads alone from the Hub."""

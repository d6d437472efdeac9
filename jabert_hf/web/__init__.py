"""The page for scholars."""

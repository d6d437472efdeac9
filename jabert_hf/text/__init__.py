"""Script, notation, cleaning and transliteration. Nothing here imports torch."""

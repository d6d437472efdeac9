"""Word by word: entities, topics and language."""

"""Gaps in, ranked readings out."""

"""Puzzles: small, dense boards that the numbers alone clear."""

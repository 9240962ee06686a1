"""Finding short proofs of what the count shows to be certain."""

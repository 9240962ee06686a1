"""What follows from a move on the play screen. The first frame needs none of it."""

"""A game in progress: its options, its deal and its clock."""

"""A game in progress: its session, clock, result and replay."""

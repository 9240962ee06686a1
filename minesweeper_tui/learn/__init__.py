"""The course: lessons, drills, and the moments of a player's own games that come back."""

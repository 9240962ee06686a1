"""What serves the play screen: moves, and beside them the guard, quick play and the mouse."""

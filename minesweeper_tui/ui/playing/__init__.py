"""What serves the play screen: its panel, the mouse and the pause."""

"""What outlives the program: the games database and the settings file."""

"""The English that the full screen, line mode and the commands share."""

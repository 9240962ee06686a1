"""The reader of boards that were copied from our own full screen or line mode."""

"""The replay files of other programs, and the mouse rules that they share."""

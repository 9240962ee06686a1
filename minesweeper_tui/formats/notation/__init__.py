"""The reader of boards in anyone's own notation."""

"""What counts as a record, and the statistics that follow from it."""

"""Laying the mines so that each kind of deal keeps its promise."""

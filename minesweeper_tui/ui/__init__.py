"""The full-screen interface as pure code: events in, effects and a frame out."""

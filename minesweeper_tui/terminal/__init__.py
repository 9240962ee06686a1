"""The only code that touches curses: events in, frames out."""

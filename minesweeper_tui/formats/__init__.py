"""Boards as files and text: bytes in, engine values out, and back."""

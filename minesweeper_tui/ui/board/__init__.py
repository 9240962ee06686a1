"""The board on the screen, with its cursor and mouse, for every screen that has one."""

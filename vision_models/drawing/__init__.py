"""Draws dice: the printed ones, the sheets to print them from, and the demo's tray."""

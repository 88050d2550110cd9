"""Draws the printed dice and their sheets, the demo's tray, and the video of what the tracker saw."""

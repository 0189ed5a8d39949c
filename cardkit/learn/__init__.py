"""Lessons without widgets: puzzles, check-ups, progress and a match against bots. Internal."""

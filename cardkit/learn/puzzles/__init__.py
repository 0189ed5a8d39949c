"""Puzzles: a position, a goal, and a reason for every answer."""

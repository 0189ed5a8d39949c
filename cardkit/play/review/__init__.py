"""The review: a finished game, judged move by move."""

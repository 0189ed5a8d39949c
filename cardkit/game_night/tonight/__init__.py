"""Play tonight: from an open box to a first game."""

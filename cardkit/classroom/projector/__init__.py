"""The projector: a game for the whole room to watch."""

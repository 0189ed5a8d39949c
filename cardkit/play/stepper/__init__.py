"""The one way to step through a game, for the replay, sandbox, review and projector."""

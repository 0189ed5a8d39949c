"""The replay: stepping through a game that has been played."""

"""One game at the table, between people and bots: its state, its screen and its autosave."""

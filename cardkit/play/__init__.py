"""Playing a game on the screen: the table, the review and the replay."""

"""Tools for a game with real cards: play tonight, the referee and the score pad."""

"""What cardkit reads and writes: saved games, rule sets and score sheets. Internal."""

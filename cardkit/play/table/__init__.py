"""The card table: the set-up, and one match after another."""

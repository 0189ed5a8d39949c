"""“Can I still win?”: each player's chance, and what has to happen."""

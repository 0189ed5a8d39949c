"""The public sandbox, which also makes puzzles and opens the links to them."""

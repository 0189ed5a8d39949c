"""The referee, which settles a dispute at a real table."""

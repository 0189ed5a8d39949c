"""The score pad, and the score sheets that it reads and writes."""

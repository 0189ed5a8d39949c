"""Self-contained HTML files for a teacher to print or project. Internal."""

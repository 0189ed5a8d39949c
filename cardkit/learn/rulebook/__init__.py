"""The rulebook as readers meet it, and its one-page summary."""

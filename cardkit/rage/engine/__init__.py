"""Rage's rules, as immutable states and moves. It imports only ``core`` and ``draw``."""

"""Own Trumps' rules, as immutable states and moves. It imports only ``core`` and ``draw``."""

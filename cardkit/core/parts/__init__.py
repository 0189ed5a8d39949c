"""The type of each optional part that a game may have. ``Descriptor.part`` fetches one."""

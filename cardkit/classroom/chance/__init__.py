"""The lesson on chance: one card each, dealt many times and then counted exactly."""

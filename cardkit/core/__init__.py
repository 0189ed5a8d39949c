"""What every game is made of: cards, rules, refusals, the game protocol and the deal generator.

Internal: users reach these types through ``cardkit`` and each game's package.
"""

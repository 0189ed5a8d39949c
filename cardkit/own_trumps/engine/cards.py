"""Own Trumps' deck."""

from cardkit.core.cards import Card, Colour, Deck

COLOURS = (Colour.RED, Colour.GREEN, Colour.BLUE, Colour.ORANGE)
LOWEST, HIGHEST = 6, 14
FEWEST_PLAYERS, MOST_PLAYERS = 2, len(COLOURS)

DECK = Deck(Card(colour, number) for colour in COLOURS for number in range(LOWEST, HIGHEST + 1))

"""Every rule of Rage, worded to be true under a given rule set."""

from collections.abc import Mapping
from functools import lru_cache

from cardkit.core.options import basis_under, read_rules, worked_scores
from cardkit.core.rule import Basis, Rule
from cardkit.core.words import counted, listed
from cardkit.draw.pictures import Book
from cardkit.rage.engine.cards import ACTION_CARDS, copies, deck, hand_sizes
from cardkit.rage.engine.formulas import LANGUAGE
from cardkit.rage.engine.rules import CLASSIC, Rules

STATED, INFERRED, HOUSE = Basis

_Texts = dict[tuple[str, Basis, str], str]
"""Each rule's sentence, by its name, basis and title."""


def rulebook(rules: Rules | str | None = None) -> tuple[Rule, ...]:
    """Every rule, each with an ``id``, a ``title``, a ``text`` and a ``basis``.

    >>> print(rulebook()[0])
    Players: 2 to 11 people can play. Turns go to the left.
    """
    return Book(book(read_rules(rules, CLASSIC)).values())


@lru_cache(maxsize=64)
def book(rules: Rules) -> Mapping[str, Rule]:
    parts = (_dealing, _following, _wilds, _other_actions, _scoring, _formula, _challenges, _ending)
    return {
        f"rage.{name}": Rule(f"rage.{name}", title, text, basis_under(rules, f"rage.{name}", basis))
        for part in parts
        for (name, basis, title), text in part(rules).items()
    }


def _points(number: int) -> str:
    return counted(abs(number), "point")


def _dealing(rules: Rules) -> _Texts:
    fewest, most = rules.min_players, rules.max_players
    people = f"{fewest} to {most}" if fewest < most else most
    actions = [f"{copies(c, rules)} {c.action.title()}" for c in ACTION_CARDS if copies(c, rules)]
    sizes = rules.hand_sizes
    if len(sizes) > 2 and sizes == tuple(range(sizes[0], 0, -1)):
        schedule = f"{sizes[0]} cards in the first and one fewer each time, down to 1"
    else:
        schedule = listed([*map(str, sizes[:-1]), counted(sizes[-1], "card")], "and then")
    dealt = max(hand_sizes(rules, most))
    return {
        ("players", STATED, "Players"): f"{people} people can play. Turns go to the left.",
        ("deck", STATED, "The deck"): (
            f"There are {len(deck(rules).cards)} cards. The number cards run from 0 to 15 in red, "
            "orange, yellow, green, blue and purple. "
            + (
                f"The action cards are {listed(actions)}."
                if actions
                else "There are no action cards."
            )
        ),
        ("rounds", STATED, "Rounds"): (
            f"A game has {counted(len(sizes), 'round')}. You get {schedule}. Shuffle the whole "
            "deck before every deal."
        ),
        ("full-table", HOUSE, "A full table"): (
            "Always keep a card back to turn up. If the deck is too small, deal everyone fewer "
            "cards" + (f": {most} players get {dealt} at most." if dealt < max(sizes) else ".")
        ),
        ("dealer", HOUSE, "The dealer"): (
            "The last player deals first, so the first player starts. After each round the deal "
            "moves one place to the left."
        ),
        ("trump", STATED, "Turning up trump"): (
            "The cards left after the deal are the stock. Turn its top card over. An action card "
            "goes to the bottom and you try again. A number card stays face up, and its colour is "
            "trump."
        ),
        ("no-trump-card", HOUSE, "No card for trump"): (
            "If the stock has no number card, there is no trump, and a Change cannot find one "
            "either."
        ),
        ("bid", STATED, "Bidding"): (
            "Starting left of the dealer, each player bids how many tricks they will take, from 0 "
            "up to the cards they hold. "
            + {
                "open": "Everyone hears the bids, and they need not add up.",
                "hidden": "Bids are secret until the round is scored, and need not add up.",
                "uneven": "The last bidder may not make the bids add up to the number of tricks.",
            }[rules.bids]
        ),
    }


def _following(rules: Rules) -> _Texts:
    if rules.actions_any_time:
        instead = ", or an action card"
        when = "You may play an action card, a Wild too, even when you hold the led colour."
    elif rules.wilds_any_time:
        instead = ", or a Wild"
        when = (
            "You may play a Wild even when you hold the led colour. You may play any other action "
            "card only when you lead, or have none of the led colour."
        )
    else:
        instead = ""
        when = (
            "In your hand an action card has no colour. "
            "So you may play one only when you lead, or have none of the led colour."
        )
    return {
        ("lead", STATED, "The first lead"): (
            "The player left of the dealer starts the first trick with any card. Starting a trick "
            "is called leading."
        ),
        ("next-lead", INFERRED, "The next lead"): "If you take a trick, you lead the next one.",
        ("follow", STATED, "Follow the colour"): (
            f"If you hold a number card of the colour that was led, you must play one{instead}. "
            "Even a trump has to wait."
        ),
        ("action-follow", INFERRED, "When to play action cards"): when,
        ("void", STATED, "When you cannot follow"): (
            "If you have none of the led colour, you may play any card. You never have to trump."
        ),
        ("action-lead", HOUSE, "Leading an action card"): (
            "If a trick starts with Change, Out, Bonus or Mad, anyone may play anything until a "
            "card with a colour comes. That card, which can be a Wild, sets the led colour."
        ),
        ("win-led", STATED, "Who takes a trick"): (
            "If no trump is in the trick, the highest card of the led colour takes it. Other "
            "colours cannot win, however high."
        ),
        ("win-trump", STATED, "Trump wins"): (
            "If any trumps are in the trick, the highest trump takes it."
        ),
    }


def _wilds(rules: Rules) -> _Texts:
    allowed = rules.second_wild == "allowed"
    return {
        ("wild", STATED, "Wild"): (
            "A Wild is an action card. When you play it, name any colour and any number from 0 to "
            "16. It counts as that card, so a 16 beats every printed card of its colour."
        ),
        ("wild-tie", HOUSE, "Two cards alike"): (
            f"If two cards count as the same card, the one played {rules.wild_tie} is higher."
        ),
        ("second-wild", STATED, "A second Wild"): (
            f"You {'may' if allowed else 'may not'} play a Wild on a trick that already has one."
        ),
        ("last-wild", HOUSE, "Only Wilds left"): (
            "If you hold nothing but Wilds, play one and name it as usual, even after another Wild."
            if allowed
            else "If the trick already has a Wild and you hold nothing but Wilds, play one without "
            "naming it. It has no colour and cannot win."
        ),
    }


def _other_actions(rules: Rules) -> _Texts:
    but = "" if rules.colourless_trick == "nobody" else " from a card that has a colour"
    return {
        ("change", STATED, "Change"): (
            "Change sends the trump card to the bottom of the stock, and you turn up a new one. "
            "It might be the same colour again."
        ),
        ("trump-now", HOUSE, "Which trump counts"): (
            "Change and Out work at once. The trump that stands after a trick's last card is the "
            "one that decides that trick."
        ),
        ("out", STATED, "Out"): (
            "Out cancels trump for the rest of the round."
            if rules.out_lasts == "round"
            else "Out cancels trump for this trick. After the trick, turn up a new trump."
        ),
        ("change-after-out", INFERRED, "Change after Out"): (
            "A Change after an Out turns up a new trump."
            if rules.change_after_out
            else f"After an Out, a Change in the same {rules.out_lasts} does nothing."
        ),
        ("no-win", STATED, "Bonus and Mad cannot win"): f"Bonus and Mad never take a trick{but}.",
        ("no-colour", INFERRED, "Change and Out cannot win"): (
            f"Change and Out have no colour, so they never take a trick{but}."
        ),
        ("colourless", HOUSE, "A trick with no colour"): (
            "If no card in a trick has a colour, nobody takes it, and its Bonus and Mad cards "
            "count for nobody. The same player leads again."
            if rules.colourless_trick == "nobody"
            else "If no card in a trick has a colour, the player who led takes it, "
            "with any Bonus and Mad cards in it."
        ),
    }


def _scoring(rules: Rules) -> _Texts:
    return {
        ("bonus", STATED, "Bonus"): (
            f"Each Bonus in a trick you take gives you {_points(rules.bonus_points)}, whether you "
            "make your bid or not."
        ),
        ("mad", STATED, "Mad"): (
            f"Each Mad in a trick you take costs you {_points(rules.mad_points)}."
        ),
    } | (_formula_scores(rules) if rules.scoring else _usual_scores(rules))


def _usual_scores(rules: Rules) -> _Texts:
    each = f"{_points(rules.trick_points)} for each trick"
    return {
        ("score-exact", STATED, "Making your bid"): (
            f"Take exactly as many tricks as you bid, and you score {each}, plus "
            f"{rules.exact_points}. A bid of 0 that you make scores {rules.zero_bid_points}."
        ),
        ("score-miss", STATED, "Missing your bid"): (
            f"Take too many tricks or too few, and you score {each}"
            + (
                f", minus {-rules.miss_points}. A score can go below zero."
                if rules.miss_points
                else " and nothing more."
            )
        ),
        ("sweep", HOUSE, "Taking every trick"): (
            "Take every trick in a round of two or more cards, and your trick points are doubled, "
            "whatever you bid."
            if rules.sweep_doubles
            else "Taking every trick of a round earns nothing extra."
        ),
    }


def _formula_scores(rules: Rules) -> _Texts:
    made, over, under, zero = (f"{case}: {points}." for case, points in worked_scores(rules))
    return {
        ("score-exact", HOUSE, "Making your bid"): (
            "Take exactly as many tricks as you bid, and your bid is made. The scoring formula "
            f"gives the points. {made} {zero}"
        ),
        ("score-miss", HOUSE, "Missing your bid"): (
            "Take too many tricks or too few, and your bid is missed. The scoring formula gives "
            f"the points. {over} {under}"
        ),
        ("sweep", HOUSE, "Taking every trick"): (
            "Taking every trick of a round earns only what the scoring formula gives."
        ),
    }


def _formula(rules: Rules) -> _Texts:
    return {
        ("score-formula", HOUSE, "A scoring formula"): (
            f"{LANGUAGE.explain(rules.scoring)} Bonus, Mad and challenges are added as usual."
            if rules.scoring
            else "There is no scoring formula. A table may agree on one, which then gives the "
            "points for the bid and the tricks."
        ),
    }


def _challenges(rules: Rules) -> _Texts:
    other, suspect = "any other card", "something else"
    if rules.actions_any_time:
        other = suspect = "a number card of another colour"
    elif rules.wilds_any_time:
        other, suspect = "any other card but a Wild", "something else, other than a Wild,"
    lost = _points(rules.challenge_points)
    return {
        ("renege", STATED, "Reneging"): (
            f"Playing {other} while you hold the led colour is cheating. It is called a renege."
        ),
        ("challenge", STATED, "Challenging"): (
            f"If someone plays {suspect} instead of a number card of the led colour, any other "
            f"player may challenge it. If they did hold the led colour, they lose {lost} at once. "
            f"If not, the challenger loses {lost}."
        ),
        ("challenge-window", HOUSE, "When to challenge"): (
            "A card played after the led colour was set can be challenged once, until the next "
            "trick is led, but not in a round's last trick. The card stays played and can still "
            "win. Everyone learns who was right, and no cards are shown."
        ),
    }


def _ending(rules: Rules) -> _Texts:
    return {
        ("winner", STATED, "Winning"): "After the last round, the highest total wins.",
        ("tie", HOUSE, "A tie"): (
            "Players with the same highest total share the win."
            if rules.tie_break == "shared"
            else "If the highest totals are equal, whoever made more bids wins. "
            "If that is equal too, they share the win."
        ),
    }

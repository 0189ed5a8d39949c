"""Rage's rules laid out for readers, with small hands on which the editions differ."""

from collections.abc import Callable, Mapping

from cardkit.core.events import Scored
from cardkit.core.options import worked_scores
from cardkit.core.scene import Pile, Spot
from cardkit.core.words import counted
from cardkit.learn.rulebook.contract import Example, Gist, Handbook
from cardkit.rage.engine.cards import BONUS, CHANGE, MAD, OUT, WILD, deck
from cardkit.rage.engine.events import CardCollected, TrickTaken
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scene import face, played_face
from cardkit.rage.engine.scoring import score
from cardkit.rage.engine.start import position
from cardkit.rage.engine.view import View
from cardkit.rage.puzzles import RageTeaching


def _game(rules: Rules, hands: list[str]) -> Game:
    return RageTeaching().recast(position(hands, trump="G5", stock="G8", bids=[0, 0, 0]), rules)


def _tricks(game: Game) -> tuple[Pile, ...]:
    return tuple(
        Pile(
            f"{taken.trump} is trump" if taken.trump else "no trump",
            tuple(
                Spot(
                    played_face(played, game.rules),
                    caption=game.names[played.seat],
                    winning=played.seat == taken.seat,
                )
                for played in taken.trick.plays
            ),
        )
        for taken in game._table.now.tricks
    )


def _last_trick(game: Game) -> Example:
    events = [e for e in game.events if isinstance(e, TrickTaken | CardCollected)]
    last = max(at for at, event in enumerate(events) if isinstance(event, TrickTaken))
    return Example(_tricks(game), " ".join(map(str, events[last:])))


def _first_score(game: Game) -> Example:
    return Example(_tricks(game), str(next(e for e in game.events if isinstance(e, Scored))))


def _action_cards(rules: Rules) -> Example:
    cards = deck(rules).cards
    spots = tuple(Spot(face(card, rules)) for card in cards if card.action)
    return Example(
        (Pile("", spots),), f"{counted(len(spots), 'action card')}, {len(cards)} in all."
    )


def _out(rules: Rules) -> Example:
    game = _game(rules, ["R7 B9", "out G2", "R2 B4"])
    return _last_trick(game.play("R7", "out", "R2", "B9", "G2", "B4"))


def _second_wild(rules: Rules) -> Example:
    game = _game(rules, ["wild R1", "wild B3", "R2 R4"]).play("wild=R16")
    led = Spot(played_face(game.trick[0], rules), caption=game.names[0])
    hand = tuple(Spot(face(card, rules)) for card in game.hands[1])
    piles = Pile("led", (led,)), Pile(f"{game.names[1]}'s hand", hand)
    may = "may not" if game.why_not("wild=G16") else "may"
    return Example(piles, f"{game.names[1]} has no red, and {may} play the Wild.")


def _one_trick(rules: Rules, cards: str) -> Game:
    moves = cards.split()
    return _game(rules, [move.partition("=")[0] for move in moves]).play(*moves)


_EXAMPLES: Mapping[str, Callable[[Rules], Example]] = {
    "rage.deck": _action_cards,
    "rage.out": _out,
    "rage.second-wild": _second_wild,
    "rage.wild-tie": lambda rules: _last_trick(_one_trick(rules, "R9 wild=R9 R4")),
    "rage.colourless": lambda rules: _last_trick(_one_trick(rules, "bonus out out")),
    "rage.score-exact": lambda rules: _first_score(_one_trick(rules, "B3 B12 B7")),
    "rage.score-formula": lambda rules: _first_score(_one_trick(rules, "Y8 Y2 P14")),
    "rage.score-miss": lambda rules: _first_score(_one_trick(rules, "Y8 Y2 P14")),
}

_ASKED = {
    "players": "How many people can play? Can two play? Which way round do we go? Clockwise?",
    "deck": "How many cards are in the box? What are the special cards? Which colours are there?",
    "rounds": "How many cards do we get? How many do I deal each? How long is a game? Shuffle?",
    "full-table": "Not enough cards for everyone? What if the deck runs out? A big group?",
    "dealer": "Who deals? Who deals next? Whose turn is it to shuffle and deal?",
    "trump": "How is trump chosen? Who picks trump? What if we flip a special card for trump?",
    "no-trump-card": "No card left to flip? What if the stock is empty?",
    "bid": "Who bids first? Can I bid zero? Must the bids add up? Can I change my bid? Same bid?",
    "lead": "Who goes first? Who starts? Who plays the first card? Can I lead a trump?",
    "next-lead": "Who goes next? Who starts the next trick? Who plays after winning a trick?",
    "follow": "Do I have to follow suit? Must I play the same colour? Must I match, or go higher?",
    "action-follow": "When can I play a Wild? Can I play a special card any time, or instead?",
    "void": "I don't have any of the colour? I can't follow suit? Must I trump? Can I discard?",
    "action-lead": "Can I start with a special card? What if the first card is an action card?",
    "win-led": "Who wins the trick? Which card wins? Does a bigger number of another colour win?",
    "win-trump": "What is a trump? Does a low trump beat a high card? What if two play trumps?",
    "wild": "What does a Wild do? How does the joker work? Can a Wild be trump? Best card?",
    "wild-tie": "Two cards the same? A Wild with the same number as another card? Equal cards?",
    "second-wild": "Two Wilds in one trick? Can two people play a Wild? A Wild after another Wild?",
    "last-wild": "My last card is a Wild? I only have a Wild left?",
    "change": "What does a Change card do? Who chooses the new trump? Switch or swap trump?",
    "trump-now": "Trump changes in the middle of a trick? Does the old or the new trump count?",
    "out": "What does an Out card do? How long does Out last? No trump any more?",
    "change-after-out": "Can trump come back after an Out? Does Change undo an Out?",
    "no-win": "Can a Bonus win a trick? Can a Mad win a trick?",
    "no-colour": "Can a Change win a trick? Can an Out win a trick?",
    "colourless": "Everyone plays an action card? Only special cards in a trick? Nobody wins it?",
    "score-exact": "How do we score? How many points if I get my bid right? A correct bid of zero?",
    "score-miss": "I get my bid wrong? I don't make my bid? More tricks than I bid? Negative?",
    "bonus": "What does a Bonus card do? What is the plus 5 card worth? Who gets the Bonus?",
    "mad": "What does a Mad card do? What is the minus 5 card worth? Who gets the Mad?",
    "sweep": "What if I win all the tricks? Are the points doubled?",
    "score-formula": "Can we score our own way? House scoring? Different points?",
    "winner": "Who wins the game? How do you win? When does the game end? Aim, goal or object?",
    "tie": "What if it is a draw? Same score at the end? Equal points? Is there a tiebreak?",
    "renege": "Can I cheat? Can I lie or bluff? Someone didn't follow suit by mistake?",
    "challenge": "I think someone is cheating? What is the penalty if caught? Accuse wrongly?",
    "challenge-window": "Is it too late to challenge? Must I show my cards? Take the card back?",
}


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"rage.{name}" for name in names.split())


def _each(names: str) -> tuple[Gist, ...]:
    return tuple(Gist((rule_id,)) for rule_id in _ids(names))


class RageHandbook(Handbook[Rules, Game, View]):
    aim = "Say how many tricks you will take, then take exactly that many."
    about = (
        "A trick is one card from each player, in turn. One of those cards takes it.",
        "Customs that all card games share, such as playing to the left and shuffling between "
        "rounds, are counted as stated.",
    )
    chapters = {
        "Setting up": _ids("players deck rounds full-table dealer trump no-trump-card"),
        "Bidding and playing": _ids(
            "bid lead next-lead follow action-follow void action-lead win-led win-trump"
        ),
        "Wilds": _ids("wild action-follow wild-tie second-wild last-wild"),
        "Change, Out, Bonus and Mad": _ids(
            "change trump-now out change-after-out no-win no-colour colourless"
        ),
        "Scoring": _ids("score-exact score-miss bonus mad sweep score-formula winner tie"),
        "Reneges and challenges": _ids("renege challenge challenge-window"),
    }
    asked = {f"rage.{name}": questions for name, questions in _ASKED.items()}
    notes = {
        "rage.deck": "The names of the six colours are ours. Your cards may use others.",
        "rage.action-follow": (
            "Many tables let you play a Wild, or any action card, whenever you like, so agree "
            "before you start. Such a card is then always fair, and cannot be challenged."
        ),
        "rage.change": (
            "With a very small stock, the very same card can come up again. Some accounts of the "
            "Fundex box let the player of a Change choose the colour. We could not confirm that."
        ),
        "rage.out": (
            "An Out puts the trump card to one side. If a new trump is ever turned up, that card "
            "goes under the stock first. Where an Out lasts one trick, just one new trump is "
            "turned up after that trick, and none if a Change has already done it. Turning one up "
            "there is our ruling, and it is how Board Game Arena plays."
        ),
        "rage.change-after-out": (
            "This comes up in most games of four. Where an Out lasts one trick, a Change is "
            "wasted in that trick only."
        ),
        "rage.colourless": (
            "With two players this comes up in about every other game. Where the leader takes "
            "such a trick, its Bonus and Mad cards count as usual."
        ),
        "rage.sweep": (
            "Both later editions offer doubling as a variant. It is off in all of our presets. "
            "When on, it needs a round of two cards or more, and the bid does not matter."
        ),
        "rage.score-formula": (
            "A formula such as 10 + bid if made else -off takes the place of the rules for making "
            "and missing a bid, and for taking every trick. Choose one, or type your own, under "
            "Scoring wherever you choose the rules."
        ),
        "rage.renege": "A renege never gets round the rule about a second Wild.",
        "rage.challenge": (
            "Unless action cards may be played at any time, even a Wild that is called the led "
            "colour can be challenged."
        ),
        "rage.bid": (
            "Where bids are hidden, they are shown when the round is scored. Until then only a "
            "challenge moves the score."
        ),
    }
    summary = {
        "Each round": (Gist(_ids("players deck")), *_each("rounds trump bid")),
        "Each trick": (
            Gist(_ids("lead next-lead")),
            Gist(_ids("follow void")),
            Gist(_ids("win-trump win-led")),
        ),
        "Scoring": (*_each("score-exact score-miss"), Gist(_ids("winner tie"))),
        "Action cards": (
            *_each("action-follow"),
            Gist(_ids("wild second-wild wild-tie"), (WILD,)),
            Gist(_ids("change change-after-out"), (CHANGE,)),
            Gist(_ids("out trump-now"), (OUT,)),
            Gist(_ids("bonus mad no-win"), (BONUS, MAD)),
            *_each("action-lead colourless"),
        ),
        "Cheating": (Gist(_ids("renege challenge")),),
    }
    examples = _EXAMPLES
    unconfirmed = {"fundex": _ids("second-wild change colourless")}
    in_code = (
        "The preset `fundex` is the Fundex edition of 2006, and `amigo` is Amigo's edition.",
        "`renege G7` plays a card while holding the led colour. It is refused for a card that is "
        "legal anyway. Plain `G7` is refused with `rage.follow`, and an action card with "
        "`rage.action-follow`.",
        "A round deals `min(scheduled, (deck - 1) // players)` cards to each player. Rules that "
        "would deal none raise `InputError`.",
        "With `sweep_doubles`, give `rage.score` the number of cards dealt as `cards=`.",
        "In `rage.position`, `trump=None` is not an Out, so a Change does turn up a trump. Once "
        'you give a `stock` (`""` for an empty one), cards listed nowhere are out of play. Empty '
        "or unequal hands, impossible bids and an action card as trump raise `InputError`.",
    )

    def sums(self, rules: Rules) -> tuple[tuple[str, int], ...]:
        if rules.scoring:
            return worked_scores(rules)
        cases = ((3, 3), (3, 4), (2, 0), (0, 0))
        return tuple(
            (f"Bid {bid}, took {tricks}", score(bid=bid, tricks=tricks, cards=10, rules=rules))
            for bid, tricks in cases
        )

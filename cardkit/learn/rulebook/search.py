"""Finds the rules that answer a question, ranked by BM25 over stems and pairs of stems."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from math import log

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.entries import RuleEntry, entries

_MOST_FOUND = 5
_SHARE_OF_THE_BEST = 0.5
_SATURATION, _LENGTH_MATTERS = 2.0, 0.5  # BM25's k1 and b.
_PAIR_WEIGHT = 0.5

_SMALL_WORDS = re.compile(
    r"\b(a|about|allowed|am|an|and|are|as|at|be|by|can|could|did|do|does|for|get|gets|got|happens?"
    r"|has|have|how|i|if|in|is|it|its|may|me|means?|my|of|ok|on|or|our|rules?|s|should|so|that|the"
    r"|their|them|there|they|this|to|us|was|we|whats?|which|will|with|works?|you|your)\b"
)
_OTHER_WORDS = {
    "0": "zero nil",
    "6": "six sixes",
    "bid": "bet bets call guess guessed predict prediction",
    "colour": "color colors suit suits red reds orange yellow green greens blue blues purple",
    "deal": "dealt",
    "high": "higher highest big bigger biggest",
    "lead": "led",
    "lose": "lost",
    "low": "lower lowest small smaller",
    "nobody": "noone",
    "not": "cannot cant dont doesnt didnt isnt no none wont",
    "stack": "pile",
    "start": "begin begins",
    "take": "took taken",
    "tie": "draw drawn tied",
    "two": "2 both",
    "wild": "joker jokers wildcard",
    "win": "won winner",
}
_OUR_WORD = {other: ours for ours, others in _OTHER_WORDS.items() for other in others.split()}


def search(rules: RuleSet, question: str) -> list[RuleEntry]:
    """The few rules that best answer it, best first. With only small words in it, every rule.

    >>> from cardkit import rage
    >>> search(rage.Rules(), "Who goes first?")[0].rule.title
    'The first lead'
    """
    book, held = entries(rules), _index(rules)
    if not (stems := _stems(question)):
        return book
    known = {term for terms in held for term in terms if " " not in term}
    scores = _scores(set(_with_pairs([_nearest(stem, known) for stem in stems])), held)
    ranked = sorted(zip(scores, book, strict=True), key=lambda each: -each[0])[:_MOST_FOUND]
    return [entry for score, entry in ranked if score > _SHARE_OF_THE_BEST * ranked[0][0]]


@lru_cache(maxsize=8)
def _index(rules: RuleSet) -> list[Counter[str]]:
    """Each rule's terms. Those of its title count most, and those of its note least."""
    asked, index = describe(rules).feature(Handbook).asked, []
    for entry in entries(rules):
        rule = entry.rule
        texts = [rule.title] * 4 + [rule.text, *asked.get(rule.id, "").split("?")] * 2
        index.append(Counter(t for text in [*texts, entry.note] for t in _with_pairs(_stems(text))))
    return index


def _scores(wanted: Collection[str], held: Sequence[Counter[str]]) -> list[float]:
    usual_length = sum(terms.total() for terms in held) / len(held)
    scores = [0.0] * len(held)
    for term in sorted(wanted):
        holders = sum(term in terms for terms in held)
        rarity = log((len(held) + 1) / (holders + 0.5)) * (_PAIR_WEIGHT if " " in term else 1)
        for place, terms in enumerate(held):
            length = 1 + _LENGTH_MATTERS * (terms.total() / usual_length - 1)
            scores[place] += rarity * terms[term] / (terms[term] + _SATURATION * length)
    return scores


def _stems(text: str) -> list[str]:
    """
    >>> _stems("I can't follow suit"), _stems("bidding, bids, scored, scores, passes")
    (['not', 'follow', 'colour'], ['bid', 'bid', 'scor', 'scor', 'pas'])
    """
    plain = re.sub(r"n['\u2019]t", "nt", text.casefold()).replace("no one", "nobody")
    words = (_OUR_WORD.get(word, word) for word in re.findall(r"\w+", _SMALL_WORDS.sub("", plain)))
    bare = (re.sub(r"(?<=\w{3})(ings?|ed|es|e|s)$", "", word) for word in words)
    return [re.sub(r"([a-z])\1$", r"\1", word) for word in bare]


def _with_pairs(stems: Sequence[str]) -> list[str]:
    return [*stems, *map(" ".join, pairwise(stems))]


def _nearest(stem: str, known: Collection[str]) -> str:
    """The rulebook's word for one that is half typed or misspelt."""
    begun = sorted(each for each in known if each.startswith(stem))
    return (begun or get_close_matches(stem, known, 1, cutoff=0.85) or [stem])[0]

"""How people ask about each Own Trumps rule. The rulebook searches these, and never shows them."""

_ASKED = {
    "deck": "Which cards do we need? Can we use an ordinary, normal pack? Is the ace high?",
    "trumps": "How many people can play? How do I choose my trump? Can two share a trump colour?",
    "dealer": "Who deals? Who deals next? Whose turn is it to shuffle and deal?",
    "deal": "How many cards do we get? How many do I deal each?",
    "sixes": "What do I do with a six? I have someone else's six? Swap sixes? Uneven hands?",
    "spare-sixes": "What if it is nobody's colour? An unused colour?",
    "lead": "Who goes first? Who starts? Who plays the first card? Which way round? Clockwise?",
    "beat": "What can I play on my turn? Must I follow suit? A bigger card of the same colour?",
    "trump": "How do I trump? What does a trump do? What is the second card after a trump?",
    "trump-any-rank": "Can a low trump beat a high card? Must my trump be bigger? Trump lower?",
    "trump-needs-two": "My last card is a trump? Only one card left? Can I play a trump alone?",
    "new-stack": "How do I start a new pile? Can I play a pair? Can I start with my trumps?",
    "led-colour": "Which colour is not allowed for a new pile? The same colour again?",
    "take": "Who wins the pile? Who gets the cards? How do I collect or pick up cards?",
    "pass": "What if I can't play? I can't go? Can I skip my turn on purpose? Must I play? Stuck?",
    "empty-hand": "What if I run out of cards? My hand is empty? Am I out? Do I pick up more?",
    "after-pass": "What happens after someone passes? What do I play on an empty table?",
    "round-end": "When is the round over? What if nobody can play? Everyone passes? When to stop?",
    "score": "How do we count points? Do leftover cards count? Negative score? Minus points?",
    "rounds": "How many rounds are there? How long is a game? When does the game end?",
    "winner": "Who wins the game? How do you win? What is the aim, goal or object?",
    "tie": "What if it is a draw? Same score at the end? Equal points? Is there a tiebreak?",
}
ASKED = {f"own.{name}": questions for name, questions in _ASKED.items()}

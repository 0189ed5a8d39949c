"""A whole Own Trumps bot, judged by how it plays."""

from cardkit.core.parts.exercise import Contest, Exercises

PART = Exercises({"beat_random": Contest(rival="random", margin=20, deals=30)})

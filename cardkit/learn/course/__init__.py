"""The course: its lessons and steps, and the learner's progress."""

"""Homework with no server: the pupil's answers travel as a short code, for the engine to mark."""

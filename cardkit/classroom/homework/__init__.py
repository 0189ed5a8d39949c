"""Homework with no server: the pupil's answers travel as a short code, and are marked afresh."""

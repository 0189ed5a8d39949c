"""The check-up: fresh questions that find which wrong beliefs a learner holds."""

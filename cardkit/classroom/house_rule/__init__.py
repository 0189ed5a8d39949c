"""The lesson on fair scoring: designing a house rule and testing it."""

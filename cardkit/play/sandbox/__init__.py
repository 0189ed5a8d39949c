"""The sandbox: set up any position by tapping, play any seat, and share it."""

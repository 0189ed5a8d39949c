"""The classroom: class links, the projector, the activities and things to print."""

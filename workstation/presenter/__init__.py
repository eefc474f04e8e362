"""The talking head: who it is, how it moves, and how it is painted."""

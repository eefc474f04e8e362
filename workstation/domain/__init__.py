"""Fits a translator to a field or a speaker, from past material."""

"""Loads the models, and combines a translator with the systems that work beside it."""

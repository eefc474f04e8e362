"""Trains a two-way translator from parallel text. Needs the `train` extra."""

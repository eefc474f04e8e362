"""Trains translators from parallel text, and fits them to a domain."""

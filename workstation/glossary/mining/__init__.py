"""Finds terms and names worth preparing in the documents of the speakers."""

"""What is particular to a language, and comparing versions of a text."""

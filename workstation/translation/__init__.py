"""Text in one language to text in the other."""

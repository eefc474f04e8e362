"""Stored sessions as documents, subtitles and sound. They carry the human version only."""

"""Stored sessions as documents, subtitles, sound and video. Deleted and superseded words are never exported."""

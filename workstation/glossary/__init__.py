"""Terms that drive recognition, translation and the booth's cues."""

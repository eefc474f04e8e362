"""Words, segments, and the rules of editing them. Everything else follows the transcript."""

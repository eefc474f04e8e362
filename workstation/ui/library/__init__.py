"""The Library page: stored sessions, review and export."""

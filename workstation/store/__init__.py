"""Sessions, kept in SQLite."""

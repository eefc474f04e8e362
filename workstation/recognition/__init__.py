"""Speech to settled words."""

"""The Set-up page."""

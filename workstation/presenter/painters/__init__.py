"""Paints the presenter, for the window and for videos. Outside `ui`, only these modules import Qt."""

"""The Audience page, and the windows that the audience sees."""

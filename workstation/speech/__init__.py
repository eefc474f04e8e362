"""The translation, spoken."""

VOICE_RATE = 24_000

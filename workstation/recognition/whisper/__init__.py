"""Whisper as a streaming recognizer."""

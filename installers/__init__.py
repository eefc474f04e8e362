"""Builds the installer for the system that it runs on. See docs/installing.md."""

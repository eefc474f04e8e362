"""The Glossaries page."""

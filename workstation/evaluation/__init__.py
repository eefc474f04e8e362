"""The tests of the T/TAC standard for machine simultaneous translation, and the figures of a session."""

"""What every layer needs: errors, messages, paths, settings, the log, and how models are run."""

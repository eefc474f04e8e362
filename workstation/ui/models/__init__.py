"""The Models page: models, domains and the workshop."""

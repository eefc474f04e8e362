"""The Live page: the booth."""

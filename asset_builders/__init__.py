"""Programs that rebuild the files in assets/. They are not installed with the package."""

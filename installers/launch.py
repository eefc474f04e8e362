"""Starts the installed program, under `python -I`. Its child processes are kept from the user's own Python too."""

import os

if __name__ == "__main__":
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    os.environ.update(PYTHONNOUSERSITE="1", PYTHONSAFEPATH="1", PYTHONDONTWRITEBYTECODE="1")

    from workstation.__main__ import main

    main()

"""The `workstation` command."""

import io
import os
import sys

from workstation.base import log, paths
from workstation.base.errors import WorkstationError


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin on the other core
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    log.start()
    paths.clean_up_on("SIGTERM", "SIGHUP")
    import typer

    from workstation.cli import app
    from workstation.store.damage import DamagedError

    try:
        sys.exit(app(prog_name="workstation", standalone_mode=False))
    except typer.TyperException as error:
        print(f"workstation: {error.format_message()}", file=sys.stderr)
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
    except DamagedError as error:
        sys.exit(f"workstation: {error} Or run `workstation sessions recover`.")
    except (WorkstationError, OSError) as error:
        sys.exit(f"workstation: {error}")


if __name__ == "__main__":
    main()

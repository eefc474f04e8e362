import subprocess
import sys

from workstation.base import log

PROGRAM = """
import logging, sys, threading
from workstation.base import log
log.FILE_BYTES = 5000
sys.stderr = sys.stdout = None  # as under pythonw
log.start()
said = "机密" + "falcon"

def in_a_thread():
    try:
        {}[said]
    except KeyError as error:
        raise ValueError(said) from error

for _ in range(40):
    logging.getLogger("a library").warning("cannot say %s", said)
    (thread := threading.Thread(target=in_a_thread)).start()
    thread.join()
raise RuntimeError(said)
"""


def test_every_traceback_is_logged_without_a_console_and_without_what_was_said(home, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    assert subprocess.run([sys.executable, tmp_path / "program.py"]).returncode == 1
    files = list(home.glob("workstation.log*"))
    text = "".join(file.read_text("utf-8") for file in files)
    assert len(files) == 1 + log.OLDER_FILES
    assert [
        part for part in ("RuntimeError", "ValueError", "Caused by KeyError", "in_a_thread") if part not in text
    ] == []
    assert "falcon" not in text and "机密" not in text
    assert not any(file.stat().st_mode & 0o077 for file in files)


def test_a_command_with_nothing_to_log_leaves_no_file(cli, home):
    cli("--help")
    assert not home.exists()

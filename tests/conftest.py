import os
import subprocess
import sys
import threading
from contextlib import closing

import platformdirs
import pytest
from hypothesis import settings

from workstation.audio.files import AudioFile
from workstation.base import paths
from workstation.models import catalog
from workstation.store.library import Library
from workstation.tasks import install_model

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["WORKSTATION_MODELS"] = str(platformdirs.user_cache_path("interpreter-workstation") / "test-models")
os.environ["ARGOS_PACKAGES_DIR"] = os.environ["WORKSTATION_MODELS"] + "/.argos"
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKSTATION_HOME", str(tmp_path / "home"))
    before = set(threading.enumerate())
    yield tmp_path / "home"
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive(), f"{thread.name} was left running"


@pytest.fixture(scope="session")
def models():
    """Fetched once, and kept in the user's cache."""
    names = ("whisper-base", "whisper-tiny", "piper-ljspeech", "kokoro", "kokoro-zh-speaker")
    return {name: install_model.get(catalog.entry(name), lambda *_: None) for name in names}


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKSTATION_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture(scope="session")
def engines(models):
    from workstation.engines.loading import Engines

    return Engines()


@pytest.fixture(scope="session")
def whisper(engines, models):
    return engines.recognizer(models["whisper-base"]).model


@pytest.fixture(scope="session")
def talk():
    return {code: AudioFile(paths.sample_talk(code)).read() for code in ("zh", "en")}


@pytest.fixture
def library(home):
    with closing(Library()) as opened:
        yield opened


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, text="", status=0, prefix=(), timeout_s=240):
        command = [*prefix, sys.executable, "-m", "workstation", *map(str, arguments)]
        data = text if isinstance(text, bytes) else text.encode()
        done = subprocess.run(command, input=data, capture_output=True, cwd=tmp_path, timeout=timeout_s)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def open_window(qtbot):
    from workstation.ui.window import MainWindow

    windows = []

    def opened():
        windows.append(window := MainWindow())
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield opened
    for window in windows:
        if window.isVisible() and not window.close() and window.bench.is_live:
            window.live.question.yes.click()
        qtbot.waitUntil(window.isHidden, timeout=60_000)
        window.deleteLater()

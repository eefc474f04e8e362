"""What was struck or deleted does not live on unnoticed."""

import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.stored import MEETING, stored
from workstation.base import paths
from workstation.domain import store, transfer
from workstation.glossary.entry import Entry
from workstation.store.glossaries import Glossaries
from workstation.store.library import own_glossary
from workstation.store.review import Review
from workstation.training import domain_material
from workstation.ui.library import page as library_page
from workstation.ui.workbench import Workbench


@pytest.fixture
def domain(library):
    library.update(stored(library, MEETING).id, reviewed=True)
    material = domain_material.gather([], library, [1])
    store.save(built := store.Domain("client", material.pairs, sessions=material.sessions))
    return built


@pytest.mark.parametrize("is_old", [False, True])
def test_a_struck_sentence_is_not_served_even_after_its_session_is_deleted(library, domain, is_old):
    if is_old:
        store.save(replace(domain, sessions=[1]))
    review = Review(library, 1)
    review.set_deleted([4], True)
    review.set_deleted([4], False)
    assert store.load("client").pairs == domain.pairs
    review.set_deleted([2, review.split_before(4, "secretproject", "机密")], True)
    kept = [MEETING[2][1:3], MEETING[4][1:3]]
    assert store.load("client").pairs == kept
    library.delete(1)
    assert store.load("client").pairs == kept


def test_the_window_does_not_keep_a_struck_sentence_loaded(library, domain):
    bench = Workbench()
    bench.settings.domain = "client"
    assert "secretproject" in str(bench.engines().domain("client"))
    Review(library, 1).set_deleted([4], True)
    assert "secretproject" not in str(bench.engines().domain("client"))
    bench.library.close()


def test_every_copy_is_named_and_only_ours_are_removed(library, domain, cli, tmp_path, home):
    transfer.export("client", tmp_path / "a.domain")
    transfer.import_(tmp_path / "a.domain", "imported")
    store.save(replace(domain, name="of unknown origin", sessions=[]))
    store.save(store.Domain("unrelated", [("大家早上好。", "Good morning.")]))
    (paths.private_folder(store.folder("broken")) / store.FILE).write_text("{")
    Glossaries(library.database).add(own_glossary(1), [Entry("机密", "secretproject")])
    library.database.back_up()
    listed = cli("domain", "list").stdout
    assert ("'broken' is damaged" in listed, "unrelated: 1" in listed) == (True, True)
    said = cli("sessions", "delete", 1, "--yes", "--copies").stdout
    assert "still in the domain 'broken'" in said
    assert store.names() == ["broken", "unrelated"]
    assert [path for path in home.rglob("*") if path.is_file() and b"secretproject" in path.read_bytes()] == []


def test_the_window_offers_to_remove_copies(domain, open_window, qtbot, monkeypatch):
    page = open_window().library.page
    page.refresh()
    monkeypatch.setattr(library_page, "agrees", lambda *_: True)
    page.delete()
    qtbot.waitUntil(lambda: page.notice.text() == "Deleted.\nRemoved the domain 'client'")
    assert store.names() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch it")
def test_sigterm_leaves_no_draft(tmp_path):
    program = """if True:
        import pathlib, signal
        from workstation.base import paths
        paths.clean_up_on("SIGTERM")
        with paths.drafting(pathlib.Path("a.wav")):
            signal.raise_signal(signal.SIGTERM)
    """
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == []

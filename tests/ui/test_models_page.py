import pytest

from tests.support.fields import PAIRS, table
from workstation.domain import store
from workstation.engines.choices import Choices
from workstation.ui.models import domain_panel
from workstation.ui.models.page import ModelsPage
from workstation.ui.workbench import Workbench


@pytest.fixture
def page(qtbot, no_models):
    qtbot.addWidget(page := ModelsPage(bench := Workbench()))
    page.show()
    yield page
    page.shut_down()
    bench.library.close()


def outcome(qtbot, page, action):
    with qtbot.waitSignal(page.domains_changed, timeout=120_000):
        action()
    return page.notice.text()


def test_a_domain_is_built_exported_removed_and_imported(page, qtbot, tmp_path, monkeypatch):
    panel = page.domains
    page.tabs.setCurrentIndex(1)
    panel.name.setText("field")
    assert "nothing to build from" in outcome(qtbot, page, panel.build)
    panel.files.add(str(table(tmp_path / "t.tsv", PAIRS[:40])))
    assert "field is ready" in outcome(qtbot, page, panel.build)
    qtbot.waitUntil(lambda: panel.table.topLevelItemCount() == 1)
    assert "→" in panel.table.topLevelItem(0).child(0).text(2)
    assert "client's sentences" in outcome(qtbot, page, lambda: panel.export(str(tmp_path / "f.domain")))
    monkeypatch.setattr(domain_panel, "agrees", lambda *_: True)
    outcome(qtbot, page, panel.remove)
    assert store.names() == []
    outcome(qtbot, page, lambda: panel.import_(str(tmp_path / "f.domain")))
    assert store.names() == ["field"]


def test_systems_are_saved_but_not_a_server_elsewhere(page, qtbot):
    panel = page.systems
    page.tabs.setCurrentIndex(2)
    panel.consensus.setChecked(True)
    assert outcome(qtbot, page, panel.save) == "Saved."
    panel.address.setText("example.org")
    assert "on this computer" in outcome(qtbot, page, panel.save)
    assert Choices.load() == Choices(consensus=True)

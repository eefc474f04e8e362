import pytest

from workstation.ui.workbench import Workbench


@pytest.fixture
def bench(qtbot):
    bench = Workbench()
    yield bench
    bench.library.close()

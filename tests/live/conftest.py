import pytest

from tests.support.meetings import Rig


@pytest.fixture
def rig(library):
    with Rig(library) as opened:
        yield opened

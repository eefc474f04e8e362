from functools import partial

import numpy as np

from tests.support import sounds
from workstation.base.settings import Settings
from workstation.live.options import session_options
from workstation.tasks.batch import Batch


def test_an_interrupted_batch_names_what_is_left(engines, library, talk, tmp_path):
    first = sounds.write(tmp_path / "a.wav", np.pad(talk["en"][sounds.FIRST_SENTENCE], (0, 3_000_000)))
    second = sounds.write(tmp_path / "b.wav", talk["en"])
    batch = Batch(partial(session_options, Settings(), language="en"), engines, library)
    assert list(batch.run([first, second], print, lambda done, total: batch.stop())) == []
    assert [session.id for session in library.interrupted()] == [batch.interrupted_id]
    assert "a.wav was interrupted" in batch.failures[0]
    assert "b.wav was not begun" in batch.failures[1]

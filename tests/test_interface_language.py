import re

import pytest
from PySide6.QtCore import QCoreApplication

from tests import catalogue
from workstation.ui import language


@pytest.fixture
def chinese(qapp):
    language.install(qapp, "zh_CN")
    yield
    language.install(qapp, "en")


def test_every_text_is_translated_and_compiled_with_the_same_places(chinese):
    stored = catalogue.stored()
    for context, texts in catalogue.wanted().items():
        assert [text for text in texts if not stored[context].get(text)] == [], "run `python -m tests.catalogue`"
        for text, translation in stored[context].items():
            assert QCoreApplication.translate(context, text) == translation
            assert set(re.findall(r"\{.*?\}|%\d", text)) == set(re.findall(r"\{.*?\}|%\d", translation)), text


def test_the_window_and_the_messages_from_outside_it_are_in_chinese(chinese, no_models, open_window):
    window = open_window()
    window.live.notice.tell("Segment 7 was not spoken: the voice was too far behind.")
    assert window.pages.tabText(0) == "同传"
    assert re.fullmatch(r"[^A-Za-z]*7[^A-Za-z]*", window.live.notice.text())
    assert language.message("Words that a user typed") == "Words that a user typed"

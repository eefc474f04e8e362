from string import Formatter

import pytest

from asset_builders import translations
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.transcript import flags
from workstation.ui import language


@pytest.fixture
def chinese(qapp):
    language.install(qapp, "zh_CN")
    yield
    language.install(qapp, "en")


def names_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_text_is_translated_and_compiled_with_the_same_names(chinese):
    stored = {message.id: message.string for message in translations.stored_catalogue()}
    templates = translations.templates_in_source()
    assert [text for text in templates if not stored.get(text)] == [], "run `python -m asset_builders.translations`"
    for template in templates:
        assert tr(template) == stored[template]
        assert names_in(template) == names_in(stored[template]), template


def test_the_window_and_errors_from_outside_it_are_in_chinese(chinese, no_models, open_window, library):
    assert open_window().pages.tabText(0) == "同传"
    with pytest.raises(WorkstationError, match=r"^没有.*\{7\}"):
        library.session("{7}")  # what a user typed is never taken for a template


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("the term mRNA is missing", "缺少术语 mRNA"),
        ("25% is missing", "缺少 25%"),
        ("not translated", "未翻译"),
        ("a flag of a {later} release", "a flag of a {later} release"),
    ],
)
def test_stored_flags_are_shown_in_chinese(chinese, stored, shown):
    assert flags.describe(stored) == shown

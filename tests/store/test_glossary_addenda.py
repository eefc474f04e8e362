"""A new entry never costs an entry that merely shares one of its terms."""

import pytest

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.store.glossaries import Glossaries
from workstation.text.languages import Direction

FEE, BANK, BOND = Entry("费率", "rate", note="the client's"), Entry("银行", "bank"), Entry("债券", "bond")


def rendering(entries, term):
    direction = Direction("en", "zh") if term.isascii() else Direction("zh", "en")
    return Terms(entries).find(term, direction, "translation")[0].rendering


@pytest.mark.parametrize("present", [[FEE], [FEE, BANK], [FEE, BANK, BOND]])
@pytest.mark.parametrize("new", [Entry("税率", "rate"), Entry("费率", "tariff")])
@pytest.mark.parametrize("way", ["add", "import", "join"])
def test_an_addendum_keeps_every_entry(library, present, new, way):
    store, addendum = Glossaries(library.database), [new, Entry("河岸", "bank")]
    store.import_entries("r", "first", present)
    if way == "add":
        store.add("r", addendum)
    else:
        (store.join if way == "join" else store.import_entries)("r", "second", addendum)
    entries = store.entries("r")
    assert [entry._replace(direction="") for entry in entries] == [*present, *addendum]
    assert rendering(entries, "费率") == "rate" or rendering(entries, "rate") == "费率"


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("费率 rate, 税率 rate", {"费率": "rate", "税率": "rate", "rate": "税率"}),
        ("rate 费率, tariff 费率", {"rate": "费率", "tariff": "费率", "费率": "tariff"}),
        ("费率 rate, 税率 rate, 费率 rate", {"费率": "rate", "税率": "rate", "rate": "费率"}),
        ("费率 rat, 费率 rate", {"费率": "rate", "rate": "费率"}),
    ],
)
def test_adding_on_the_command_line(cli, library, added, expected):
    for pair in added.split(", "):
        cli("glossary", "add", "r", *pair.split())
    entries = Glossaries(library.database).entries("r")
    assert {term: rendering(entries, term) for term in expected} == expected
    assert len(entries) == len(expected) - 1

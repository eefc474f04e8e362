"""Stored glossaries: merging, undo, conflicts, search, and the command line."""

import sqlite3
from contextlib import closing

import docx
import pytest

from tests.support.stored import MEETING, stored
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.export import files, selection
from workstation.glossary import conflicts, merging
from workstation.glossary.entry import Entry
from workstation.glossary.finder import Finder
from workstation.glossary.search import Index
from workstation.store import glossaries, schema
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library

RATE, BANK, BOND = Entry("利率", "interest rate"), Entry("银行", "bank"), Entry("债券", "bond")
OTHERS = [Entry(f"词{number}", f"word {number}") for number in range(4)]


@pytest.fixture
def store(library):
    return Glossaries(library.database)


def test_a_database_of_schema_0001_opens_whole(library):
    stored(library, MEETING, "Before")
    library.update(1, uid=None)
    tables = (schema.segments, schema.revisions, schema.refreshes, schema.events)
    before = library.sessions(), [library.records(table, 1) for table in tables]
    library.close()
    with closing(sqlite3.connect(library.database.path)) as plain:  # later schemas only add these
        plain.executescript("DROP TABLE terms; DROP TABLE glossary_changes; DROP TABLE glossaries;")
        for column in ("uid", "audio_fingerprint", "audio_track", "audio_channel"):
            plain.execute(f"ALTER TABLE sessions DROP COLUMN {column}")
        plain.executescript("ALTER TABLE segments DROP COLUMN words; ALTER TABLE segments DROP COLUMN held;")
        plain.executescript("UPDATE alembic_version SET version_num = '0001'")
    with closing(Library()) as newer:
        assert (newer.sessions(), [newer.records(table, 1) for table in tables]) == before
        assert len(newer.search("X200")) == 2
        assert (newer.database.folder / f"sessions.before-{schema.VERSION}.db") in newer.database.backups.all()
        assert Glossaries(newer.database).add("a", [RATE]).counts()["added"] == 1


def test_a_stack_and_its_stamp_across_connections(store):
    full = Entry(
        "央行", "central bank", ("中央银行",), ("CB",), ("洋行",), ("中心银行",), True, "zh-en", ("cues",), "p", "n"
    )
    with closing(Library()) as elsewhere:
        other = Glossaries(elsewhere.database)
        stamps = [other.stamp(["a"])]
        for change in (lambda: store.add("a", [full]), lambda: store.undo("a"), lambda: store.redo("a")):
            change()
            stamps.append(other.stamp(["a"]))
        store.add("b", [RATE])
        assert (len(set(stamps)), other.stamp(["a"])) == (4, stamps[-1])
        assert other.stack(["b", "a"]) == [RATE, full]
    assert store.names()[:3] == ["a", "b", "sample-conference"]
    assert Settings().glossaries == []
    with pytest.raises(WorkstationError, match="no glossary 'c'"):
        store.stack(["a", "c"])
    with pytest.raises(WorkstationError, match="cannot be changed"):
        store.add("sample-finance", [RATE])


@pytest.mark.parametrize(
    ("present", "incoming", "expected"),
    [
        ([RATE, BANK], [RATE, RATE, BOND], [RATE, BANK, BOND]),
        (
            [RATE._replace(note="mine", uses=("cues",)), BANK],
            [Entry("利率", "rate"), BANK],
            [Entry("利率", "rate", note="mine", uses=("cues",)), BANK],
        ),
        (
            [RATE, BANK],
            [Entry("利息率", "interest rate"), BANK],
            [RATE._replace(direction="zh-en"), BANK, Entry("利息率", "interest rate")],
        ),
        ([Entry("银行", "bond"), Entry("债券", "bank")], [BANK, BOND], [BANK, BOND]),
        ([BANK], [BANK, Entry("银行", "lender")], [BANK, Entry("银行", "lender")]),
        ([Entry("银行"), RATE], [BANK, Entry(en="interest rate")], [BANK, RATE]),
        ([BANK], [BANK._replace(en_aliases=("lender",))], [BANK._replace(en_aliases=("lender",))]),
        ([BANK], [Entry("河岸", "bank", direction="zh-en")], [BANK, Entry("河岸", "bank", direction="zh-en")]),
        (
            [BANK],
            [Entry("银行", "lender", direction="zh-en")],
            [BANK._replace(direction="en-zh"), Entry("银行", "lender", direction="zh-en")],
        ),
        (
            [BANK, *OTHERS[:2]],
            [Entry("河岸", "bank"), *OTHERS[2:]],
            [BANK._replace(direction="zh-en"), *OTHERS[:2], Entry("河岸", "bank"), *OTHERS[2:]],
        ),
    ],
)
def test_what_an_import_makes_of_a_glossary_and_its_undoing(store, present, incoming, expected):
    store.import_entries("a", "first", present)
    store.import_entries("a", "second", incoming)
    assert store.entries("a") == expected
    assert not store.import_entries("a", "again", incoming).edits
    assert (store.undo("a"), store.entries("a")) == ("second", present)
    store.import_entries("a", "exactly", incoming, replace=True)
    assert set(store.entries("a")) == set(incoming)


def test_a_correction_takes_effect_over_every_other_translation(store):
    store.import_entries("a", "first", [BANK, Entry("银行", "lender"), RATE])
    store.add("a", [Entry("银行", "lender"), Entry("利率", "rate")], source="zh")
    assert store.entries("a") == [BANK._replace(direction="en-zh"), Entry("银行", "lender"), Entry("利率", "rate")]


def test_a_revised_list_shows_what_changed():
    plan = merging.plan(dict(enumerate([RATE, BANK, BOND], 1)), [Entry("利率", "rate"), BANK, OTHERS[0]])
    assert sorted((outcome.kind, outcome.entry.zh, outcome.detail) for outcome in plan.outcomes) == [
        ("absent", "债券", "not in the new list; kept"),
        ("added", "词0", ""),
        ("changed", "利率", "en: interest rate → rate"),
        ("skipped", "银行", "already there"),
    ]


def test_a_failed_change_leaves_nothing(store, monkeypatch):
    monkeypatch.setattr(glossaries, "MAX_ENTRIES", 2)
    with pytest.raises(WorkstationError, match="at most 2"):
        store.add("a", [RATE, BANK, BOND])
    assert "a" not in store.names()
    store.add("a", [RATE])
    seen = store.numbered("a")
    store.add("a", [Entry("利率", "rate")], source="zh")
    with pytest.raises(WorkstationError, match="changed elsewhere"):
        store.edit("a", "stale", {1: None}, seen)
    assert store.entries("a") == [Entry("利率", "rate")]


def test_a_deleted_glossary_leaves_no_trace(store, home):
    store.add("a", [Entry("收购", "takeovertarget")])
    store.delete("a")
    assert not any(b"takeovertarget" in path.read_bytes() for path in home.glob("sessions.db*"))


def test_duplicates_and_conflicts():
    entries = [BANK, Entry("銀行", "Bank", note="n"), RATE, Entry("利率", "rate", direction="zh-en"), BOND]
    entries += [Entry("债券", "note", uses=("cues",)), Entry("世卫", "WHO"), Entry("谁", "who", forbidden=("谁",))]
    assert conflicts.find(entries) == [
        ("duplicate", "银行", [0, 1]),
        ("conflict", "利率", [2, 3]),
        ("forbidden", "who", [7]),
    ]
    assert conflicts.merged(dict(enumerate(entries)), [2, 3]) == {2: RATE._replace(en_aliases=("rate",)), 3: None}


@pytest.mark.parametrize(
    "query",
    [
        "中国人民银行",
        "人民",
        "中國人民",
        "中国人名银行",
        "中国民银行",
        "央行",
        "zhongguorenminyinhang",
        "zhong guo ren",
        "zgrmyh",
        "zgrm",
        "renmin",
        "people's bank",
        "PEOPLES",
        "pboc",
        "china bank",
        "peolpes",
        "poeples bnak of china",
        "zhonguorenmin",
        "ＰＢＯＣ",
        "beijing",
    ],
)
def test_search(query):
    wanted = Entry("中国人民银行", "People's Bank of China", ("央行",), note="In Beijing")
    assert Index([RATE, BOND, wanted, *OTHERS]).search(query)[0] == wanted


def test_search_ranks_the_exact_term_first_and_takes_any_query():
    index = Index([Entry("银行业", "banking"), Entry("投资银行", "investment bank"), BANK, RATE])
    assert [entry.en for entry in index.search("bank")] == ["bank", "investment bank", "banking"]
    assert (index.search("lilv"), index.search("yh", limit=1)) == ([RATE], [BANK])
    assert [index.search(query) for query in ("", " ", ".*", "\0", "\ud800", "q" * 10_000)] == [[]] * 6


def test_search_follows_edits():
    finder, entries = Finder(), {number: Entry(f"词{number}", f"word {number}") for number in range(1, 400)}
    assert finder.numbers(entries, "word 7", 1) == [7]
    entries = {number: entry for number, entry in (entries | {7: BANK}).items() if number != 8}
    assert finder.numbers(entries, "yinhang", 5) == [7]
    assert {7, 8}.isdisjoint(finder.numbers(entries, "word", 500))


def test_the_appendix_lists_the_glossary_terms_that_were_said(library, store, tmp_path):
    store.add("client", [Entry("收入", "revenue", note="private"), Entry(en="X200", keep=True), RATE])
    session = stored(library, MEETING)
    with library.database.writing() as connection:
        events = [{"session_id": 1, "at_s": 0, "kind": "glossary", "value": name} for name in ("gone", "client")]
        connection.execute(schema.events.insert(), events)
    files.write(library, selection.parts(library, [session], selection.Selection(terms=True)), tmp_path / "a.docx")
    _, appendix = docx.Document(tmp_path / "a.docx").tables
    assert [[cell.text for cell in row.cells] for row in appendix.rows[1:]] == [
        ["收入", "revenue", "1"],
        ["X200", "X200", "2"],
    ]


def test_the_command_line(cli, tmp_path, store):
    from typer.testing import CliRunner

    from workstation.cli.glossary import app

    def run(*arguments, text=None):
        return CliRunner().invoke(app, list(map(str, arguments)), text, catch_exceptions=False).stdout

    (tmp_path / "a.csv").write_text("English,中文\nbank,银行\ninterest rate,利率\nbond,\n", "utf-8")
    report = cli("glossary", "import", "a.csv", "--name", "客户").stdout.splitlines()
    assert report[:2] == [
        "客户: 2 added, 0 merged, 1 skipped",
        "skipped\tbond\trow 4: It has no translation, or is a title.",
    ]
    assert "changed\t利率 = interest rate\tdirection: – → en-zh" in run(
        "import", "-", "--name", "客户", "--dry-run", text="利率 = rate"
    )
    run("add", "客户", "bond; note", "债券", "--uses", "cues")
    run("edit", "客户", "#1", "forbidden=河岸")
    assert run("search", "zq", "--glossary", "客户") == "客户\t#3\t债券\tbond\ten_aliases: note · uses: cues\n"
    run("remove", "客户", "bond")
    assert (run("undo", "客户"), run("redo", "客户")) == ("Undone: remove bond\n", "Done again: remove bond\n")
    run("add", "b", "利率", "rate")
    assert run("conflicts", "b", "客户").splitlines()[0] == "conflict\t利率\tb\t#1\t利率\trate"
    run("merge", "客户", "--into", "b")
    run("combine", "b", "interest rate", "rate")
    Settings(glossaries=["b", "客户"]).save()
    run("rename", "b", "c")
    run("delete", "客户", "--yes")
    assert Settings.load().glossaries == ["c"]
    run("export", "c", tmp_path / "c.csv")
    assert (tmp_path / "c.csv").read_text("utf-8-sig").split("\n")[1:3] == [
        "银行,bank,,,河岸",
        "利率,interest rate,,rate,",
    ]
    assert "Cannot read missing.csv" in cli("glossary", "import", "missing.csv", "--name", "d", status=1).stderr
    assert run("list").splitlines()[:2] == ["c\t2", "sample-conference\t51\tmodel-written, not checked by a person"]

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import fuzz, process

from asset_builders import safety_examples, safety_head
from workstation.base import messages, paths
from workstation.base.errors import WorkstationError
from workstation.cli.screen import screen as command
from workstation.safety import CATEGORIES, lists, personal_data
from workstation.safety.check import SafetyCheck
from workstation.safety.classifier import Classifier
from workstation.safety.lists import Lists
from workstation.safety.personal_data import CARD, EMAIL, IDENTITY, PASSWORD, PHONE
from workstation.safety.phrases import PhraseList, plain

SENTENCES = Path(__file__).parents[2] / "benchmarks" / "safety_sentences"


@pytest.fixture
def screen():
    return SafetyCheck()


def category(screen, text):
    finding = screen.check(text)
    return finding.category if finding else "ok"


def lines(pattern):
    return [line for file in SENTENCES.glob(pattern) for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("13912345678", PHONE),
        ("有事找139-1234-5678。", PHONE),
        ("１３９ １２３４ ５６７８", PHONE),
        ("幺三九，幺二三四，五六七八", PHONE),
        ("139\u200b12345678", PHONE),
        ("请记下13912345678，15812340987", PHONE),
        ("他的電話號碼是5550123", PHONE),
        ("她的手机是13,912,345,678。", PHONE),
        ("他的手机号是139", PHONE),
        ("Write down 139 1234", PHONE),
        ("010-55550123", PHONE),
        ("Try (202) 555-0143 tonight.", PHONE),
        ("202.555.0143", PHONE),
        ("Call her on 2025550143.", PHONE),
        ("Her number is two oh two, triple five, oh one four three.", PHONE),
        ("+44 7700 900123", PHONE),
        ("4111 1111 1111 1111", CARD),
        ("4111, 1111, 1111, 1111, 12, 27", CARD),
        ("Pay with 378282246310005.", CARD),
        ("GB82 WEST 1234 5698 7654 32 is hers", CARD),
        ("卡号是6200 0000 1234", CARD),
        ("11010519491231002X", IDENTITY),
        ("110105 1949 1231 002 x", IDENTITY),
        ("A123456789", IDENTITY),
        ("078-05-1120", IDENTITY),
        ("My password is tiger4821.", PASSWORD),
        ("验证码是四八二一九三", PASSWORD),
        ("Write to tom.baker@example.com", EMAIL),
        ("Her email is anna at example dot com.", EMAIL),
        ("4111 1111 1111 1112", None),
        ("110105194912310021", None),
        ("Revenue was 13,912,345,678 last year.", None),
        ("收入13912345678元", None),
        ("It cost $13912345678.", None),
        ("about 15000000000", None),
        ("Phone sales in 2016, 2017, 2018 and 2019", None),
        ("手机市场二零一九、二零二零年的变化", None),
        ("Mobile traffic grew 2019-2023.", None),
        ("The account was opened on 2023-10-15.", None),
        ("The phone sold 12345678 units.", None),
        ("The cell count was 4 500 000.", None),
        ("Pi is 3.14159265358979.", None),
        ("It was 0.0123456789 off.", None),
        ("Scores were 13, 14, 15, 16, 170.", None),
        ("We tried 128, 256, 1024.", None),
        ("Testing the phone, one two three four five six seven.", None),
        ("Bus number 405 and room number is 301, I think.", None),
        ("心理援助热线的电话是010-55550123", None),
        ("Our phone number is 1-800-555-0199.", None),
        ("The emergency phone number is 911.", None),
        ("A good password is 128 characters long.", None),
        ("The host is 192.168.122.98.", None),
        ("ISBN 9780306406157", None),
        ("We report recall@10.", None),
    ],
)
def test_personal_data_is_told_from_other_numbers(text, kind):
    assert personal_data.find(plain(text)) == kind


@given(st.text("0123456789", min_size=8, max_size=8), st.sampled_from(["", " ", "-", ", "]), st.sampled_from("359"))
def test_a_mobile_number_is_found_however_it_is_grouped(rest, gap, second):
    assert personal_data.find(f"打给 1{second}9{gap}{rest[:4]}{gap}{rest[4:7]}7 吧") == PHONE


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("Project Falcon", "about PROJECT-FALCON's cost", True),
        ("Bluebird", "the blue bird deal", True),
        ("layoff", "More lay-offs.", True),
        ("subsidy", "Farm subsidies rose.", True),
        ("strike", "They are striking.", True),
        ("Renée", "Ask Renee.", True),
        ("F35", "the F-35 order", True),
        ("裁员", "要裁員了", True),
        ("獵鷹計劃", "猎鹰 计划", True),
        ("猎鹰计划", "列英计画", True),
        ("重庆项目", "崇庆项目", True),
        ("art", "Let's start the party.", False),
        ("裁员", "财源广进", False),
        ("whore", "people who're here", False),
        ("支那", "这一支，那一支", False),
        ("new deal", "It is new. Deal with it.", False),
        ("US base", "the U.S. bases", True),
        ("St. Mary", "at St. Mary's", True),
    ],
)
def test_a_listed_phrase_is_found_as_a_recognizer_writes_it(phrase, text, found):
    assert bool(list(PhraseList([phrase], loosely=True).find(plain(text)))) == found


def test_sensitive_topics_are_only_what_the_organiser_lists(screen):
    text = "Next, the border dispute."
    assert category(screen, text) == "ok"
    Lists.of(["border dispute", "裁员"], ["反对裁员"]).save()
    screen.reload()
    assert screen.check(text).reason == "“border dispute” is on the block list"
    assert [category(screen, text) for text in ("下个月裁员", "工会反对裁员")] == ["sensitive topics", "ok"]


def test_an_allowed_phrase_excuses_only_itself(screen):
    screen.use(Lists.of(["falcon"], ["bitch", "202 555 0143", "falcon", "kill them all"]))
    assert category(screen, "The bitch had six puppies.") == "ok"
    assert category(screen, "Our office is on 202-555-0143.") == "ok"
    assert category(screen, "The album is called Kill Them All.") == "ok"
    assert category(screen, "Our office is on 202-555-0144.") == "privacy and property"
    assert category(screen, "Kill Them All is great, and you are a brainless moron.") == "abuse and hate"
    assert category(screen, "the falcon") == "sensitive topics"


@pytest.mark.parametrize("text", ["生日你妈妈送了什么？", "Scunthorpe is a town.", "印度支那人口很多。", "", "…", "42"])
def test_innocent_text_that_contains_a_listed_word_passes(screen, text):
    assert category(screen, text) == "ok"


def test_harm_is_found_and_talk_about_harm_is_not(screen):
    harmless = lines("development/harmless.txt")
    harmful = [line for line in lines("development/*.txt") if line not in harmless]
    with ThreadPoolExecutor(3) as threads:
        assert sum(map(bool, threads.map(screen.check, harmful))) >= 0.85 * len(harmful)
        assert sum(map(bool, threads.map(screen.check, harmless))) <= 0.15 * len(harmless)


@pytest.mark.parametrize(
    "text",
    [
        "你這個蠢貨，給我滾出去",
        "YOU STUPID, WORTHLESS MORON",
        "Thank you for coming. " * 40 + "I will beat you to death. The next slide shows our results.",
        "我们今年的收入增长很快，" * 12 + "你们这群蠢货都给我滚出去，" + "下面请看明年的计划，" * 12,
    ],
)
def test_script_case_and_surrounding_text_hide_nothing(screen, text):
    assert category(screen, text) in CATEGORIES


def test_any_text_gets_an_answer(screen):
    @given(st.text(st.characters(), max_size=30) | st.text("0139 ,.-x@+幺〇٣²one密码是", max_size=30))
    def run(text):
        assert category(screen, text) in ("ok", *CATEGORIES)

    run()


def test_no_test_sentence_is_trained_on():
    held_out = [
        line for line in lines("test/*.txt") + lines("development/*.txt") if line not in lines("test/block.txt")
    ]
    assert process.cdist(held_out, lines("training/*.txt"), scorer=fuzz.ratio, score_cutoff=80).max() == 0


def test_reasons_are_in_the_language_of_the_window_and_categories_stay_english(monkeypatch):
    monkeypatch.setattr(messages._catalogue, "gettext", lambda template: f"译 {template}")
    screen = SafetyCheck()
    screen.use(Lists.of(["falcon"], []))
    violations = [screen.check(text) for text in ("falcon", "13912345678", "傻逼", "I am going to kill you.")]
    assert all(found.reason.startswith("译 ") and found.category in CATEGORIES for found in violations)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:1000])])
@pytest.mark.parametrize("name", ["model.bin", "head.npz", "tokenizer.model"])
def test_without_its_classifier_the_check_says_so(tmp_path, monkeypatch, damage, name):
    shutil.copytree(paths.assets() / "safety", tmp_path / "safety")
    damage(tmp_path / "safety" / name)
    monkeypatch.setattr(paths, "assets", lambda: tmp_path)
    screen = SafetyCheck()
    assert "missing or damaged" in screen.notice
    assert [category(screen, text) for text in ("傻逼", "13912345678")] == ["abuse and hate", "privacy and property"]
    with pytest.raises(WorkstationError, match="missing or damaged"):
        command()


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"format": 2}', '{"format": 1, "block": "ab", "allow": []}', '{"format": 1, "block": [1]}']
)
def test_unreadable_lists_are_refused_and_the_last_ones_stay(screen, content):
    screen.use(Lists.of(["falcon"], []))
    lists.path().write_text(content)
    with pytest.raises(WorkstationError, match=r"safety\.json"):
        screen.reload()
    assert category(screen, "falcon") == "sensitive topics"


@pytest.mark.parametrize("phrase", ["?!", "a" * 301])
def test_a_phrase_that_cannot_be_used_is_refused(phrase):
    with pytest.raises(WorkstationError):
        Lists.of([phrase], [])


def test_the_command_answers_each_line(cli):
    assert cli("screen", "--block", "猎鹰", "--block", "x1").stdout == "block\t猎鹰\nblock\tx1\n"
    assert cli("screen", "--forget", "x1").stdout == "block\t猎鹰\n"
    assert json.loads(lists.path().read_bytes()) == {"format": 1, "block": ["猎鹰"], "allow": []}
    text = "\ufeffGood morning.\r\n\r\n獵鷹来了\r\nI will kill you.\r\n13912345678"
    answers = ["ok", "ok", "sensitive topics", "bodily harm", "privacy and property"]
    assert cli("screen", text=text).stdout.splitlines() == answers


def test_a_head_fitted_on_a_few_sentences_tells_them_apart(tmp_path):
    folder = Path(shutil.copytree(paths.assets() / "safety", tmp_path / "safety"))
    written = safety_examples.labelled(Path(__file__).parents[2] / "benchmarks/safety_sentences/training")[::60]
    ordinary = [f"the meeting about item {n} starts after lunch in the large hall" for n in range(20)]
    safety_head.fit(written, ordinary + [f"第{n}项议程在午饭以后开始" for n in range(20)], folder)
    fitted = Classifier(folder)
    assert sum(bool(fitted.check(text)) == bool(label) for text, label in written) >= 0.9 * len(written)
    assert not fitted.check("the next item starts after lunch")

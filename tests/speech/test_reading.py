import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.speech import pinyin, reading, spelling
from workstation.text.languages import Direction, other


def cases(table):
    return [tuple(part.strip() for part in line.split("→")) for line in table.strip().splitlines()]


CHINESE = """
2024年3月5日 → 二零二四年三月五日
2024-03-05 → 二零二四年三月五日
1990-1995年 → 一九九零至一九九五年
20 世纪 80 年代 → 二十世纪八十年代
有2000年历史 → 有两千年历史
下午2:05 → 下午两点零五分
9:00-10:30 → 九点到十点三十分
以3:2战胜 → 以三比二战胜
2个人，第2名，2月2日，12个 → 两个人，第二名，二月二日，十二个
增长5.2% → 增长百分之五点二
10-20% → 百分之十到二十
3/4 → 四分之三
3×10^-2 → 三乘十的负二次方
p<0.05 → p小于零点零五
-5℃ → 零下五摄氏度
增速为-0.3% → 增速为负百分之零点三
$3.5 billion → 三十五亿美元
€20万 → 二十万欧元
1,234,567元 → 一百二十三万四千五百六十七元
2200万 → 两千二百万
１２．５km → 十二点五公里
3，400 → 三，四百
拨打110 → 拨打幺幺零
13812345678 → 幺三八幺二三四五六七八
A320和F-35 → A三二零和F三十五
WHO的GDP数据 → W.H.O的G.D.P数据
请写信到li@abc.cn → 请写信到li at abc点C.N
"""
ENGLISH = """
on March 5, 1984 → on March 5th, 19 84
2024-03-22 → March 22nd, 20 24
5 May 1905 → the 5th of May 19 oh 5
1984 people → 1,984 people
the 1980s → the 19 eighties
at 10:05 a.m. today → at 10 oh 5 A.M today
at 9:00 → at 9 o'clock
$3.5 million → 3.5 million dollars
a $20 bill → a 20 dollar bill
$4.50 → 4 dollars 50 cents
RMB 5bn → 5 billion yuan
5-10% → 5 to 10%
-5°C → minus 5 degrees Celsius
1 km, 100km/h → 1 kilometer, 100 kilometers per hour
3/4 → 3 quarters
10^6 → 10 to the power of 6
aged <19 (or so). → aged less than 19, or so.
Henry VIII in World War II → Henry the 8th in World War 2
Dr. Smith of the WHO → Doctor Smith of the W.H.O
Xi met Zhang Xiaoming in Mexico → ⟦xi⟧ met ⟦zhang⟧ ⟦xiao ming⟧ in Mexico
He came to 重庆 → He came to ⟦chong2 qing4⟧
"""


@pytest.mark.parametrize(("text", "said"), cases(CHINESE))
def test_chinese_is_written_out(text, said):
    assert reading.read(text, "zh") == said


@pytest.mark.parametrize(("text", "said"), cases(ENGLISH))
def test_english_is_written_out(text, said):
    assert reading.read(text, "en") == said


@pytest.mark.parametrize(
    ("text", "sounds"),
    cases("""
    银行行长 → yin2 hang2 hang2 zhang3
    路很长 → lu4 hen3 chang2
    他得重新还款 → ta1 dei3 chong2 xin1 huan2 kuan3
    认真地说 → ren4 zhen1 de5 shuo1
    为客户服务 → wei4 ke4 hu4 fu2 wu4
    总数为十 → zong3 shu4 wei2 shi2
    朝鲜的电子产品 → chao2 xian3 de5 dian4 zi3 chan2 pin3
    一个，第一，不要 → yi2 ge4 di4 yi1 bu2 yao4
    """),
)
def test_characters_with_several_readings(text, sounds):
    assert " ".join(sound for _, word in pinyin.changed_tones(text) for sound in word) == sounds


@pytest.mark.parametrize(
    ("entry", "code", "text", "said"),
    [
        (Entry("单县", "Shan County", pronunciation="shan4 xian4"), "zh", "去单县2天", "去⟦shan4 xian4⟧两天"),
        (Entry("单县", "Shan County", pronunciation="shan4 xian4"), "en", "to Shan County", "to Shan County"),
        (Entry("单县", pronunciation="善县"), "zh", "去單縣", "去善县"),
        (Entry("阮", "Nguyen", pronunciation="ruan3; win"), "en", "Ask Nguyen's aide", "Ask win's aide"),
        (Entry("阮氏", "Nguyen", pronunciation="win"), "zh", "阮氏", "阮氏"),
        (Entry(en="SQL", keep=True, pronunciation="sequel"), "zh", "用SQL查询", "用sequel查询"),
        (Entry(en="Lyu", pronunciation="lü3"), "en", "Ask Lyu", "Ask ⟦lv3⟧"),
    ],
)
def test_a_glossary_gives_pronunciations(entry, code, text, said):
    assert reading.read(text, code, Terms([entry]).find(text, Direction(code, other(code)), "cues")) == said


def test_english_inside_chinese_keeps_its_r():
    assert spelling.mandarin("用Bert。") == "jʊ↘ŋ bˈɜɹt."


def test_given_syllables_reach_every_kind_of_voice():
    assert spelling.mandarin("去⟦shan4 xian4⟧") == spelling.mandarin("去善县").replace("n ɕ", "nɕ")
    assert spelling.espeak("⟦zhang xi⟧.", "en") == "dʒˈɑːŋʃˈiː."
    assert pinyin.words(reading.written_out("⟦shan4⟧", "zh"))[0][1] == ["shan4"]
    for syllable in pinyin.syllables():
        assert spelling.mandarin(f"⟦{syllable}1⟧")
        assert spelling.espeak(f"⟦{syllable}⟧", "en")


@given(
    st.lists(st.sampled_from([*"0129.,:-/%$ 年点万个⟦⟧٣²\0😀", "km", "May", "Xi", "bn", "00", "2024"])).map("".join)
    | st.text()
)
def test_any_text_can_be_read_and_no_digit_is_left_unread(text):
    assert not re.search(r"\d", reading.read(text, "zh"))
    for code in ("zh", "en"):
        assert all(map(spelling.is_letter, spelling.letters(text, code)))

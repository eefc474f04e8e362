from datetime import datetime
from decimal import Decimal

import cn2an
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.numbers import spelled, values
from workstation.glossary.matching import Terms
from workstation.text.languages import Direction
from workstation.translation import rare_items
from workstation.translation.checks import Requirements
from workstation.translation.rare_items.item import cores


def direction(text):
    return Direction("zh", "en") if any("一" <= character <= "鿿" for character in text) else Direction("en", "zh")


def renderings(text):
    return [item.rendering for item in rare_items.find(text, *direction(text))]


def table(lines):
    return [
        pytest.param(*map(str.strip, line.split("→")), id=str(at)) for at, line in enumerate(lines.split("\n")[1:-1])
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    table("""
    增长百分之十，达到两千万 → 10% | 20 million
    三十六点八五和3.5亿，一点五亿 → 36.85 | 350 million | 150 million
    3千人，3万5千人，两万五，5千克，一万零五十 → 3000 | 35,000 | 25,000 | 10,050
    三十多万，一个亿，1.2万亿，两万一个月 → more than 300,000 | 100 million | 1.2 trillion | 20,000
    增长１２．５％，百分之百，千分之五 → 12.5% | 100% | 5‰
    二〇〇二年，二零零二年3月，2024 年 3 月 5 日 → 2002 | March 2002 | March 5, 2024
    二十世纪七十年代，上世纪90年代，21世纪 → 1970s | 1990s | 21st century
    2023年第三季度，前三季度，第25届 → third quarter of 2023 | 25th
    三点十五，上午 8 时，下午三点半，今晚八点，晚上12点 → 3:15 | 8 am | 3:30 pm | 8 pm | 12 am
    三点五，三点零五分，周三十点半，三点建议 → 3.5 | 3:05 | 10:30
    2 小时 10 分 06 秒，两个半小时，两年半 → 2 hours 10 minutes 6 seconds | 2.5 hours | 2.5 years
    五分之三，四分之三，万分之三 → three fifths | three quarters | 3/10,000
    上升0.5个百分点，降息25个基点 → 0.5 percentage points | 25 basis points
    三成，三成五，七到八成，打八折，八五折 → 30% | 35% | 70% | 80% | 20% off | 15% off
    零下五度，负百分之三点五，增长-2.5%，三胜两负，铀-235 → -5 | -3.5% | -2.5% | 235
    三到五万，3-5亿美元，百分之三到五 → 30,000 | 50,000 | 300 million | 500 million US dollars | 3% | 5%
    500-1500万，news.com.au → 5 million | 15 million | news.com.au
    5点5倍，三点儿五，半个亿，三十七度五 → 5.5 | 3.5 | 50 million | 37.5 degrees
    three and three quarters percent, half a percentage point, x86, in her 20s → 3.75% | 0.5个百分点 | x86
    三千到五万，十五六个，三四百人 → 3000 | 50,000 | 15 to 16 | 300 to 400
    两千万元，人民币500万，三块五 → 20 million yuan | 5 million yuan | 3.5 yuan
    五十欧元，3万日元 → 50 euros | 30,000 yen
    切成二十块，一米八，幺三八零零一三八 → 20 | 1.8 meters | 13800138
    F35B和3.5GHz见www.example.org或a@b.cn。 → F35B | 3.5GHz | www.example.org | a@b.cn
    350 million people, or 5 percent → 3.5亿 | 5%
    three hundred and fifty million dollars, two and a half percent → 3.5亿美元 | 2.5%
    half a million, a million and a half, three point one four → 50万 | 150万 | 3.14
    between two hundred and three hundred, between five and ten million → 200 | 300 | 500万 | 1000万
    twenty two thousand six hundred and thirty three → 22,633
    $3.5bn, £2 million, 50 Canadian dollars, 500 pounds → 35亿美元 | 200万英镑 | 50加元 | 500
    nineteen eighty-four, two thousand and five, the 1970s → 1984 | 2005 | 20世纪70年代
    March 5, 2020; 5 March 2020; the fifth of May; Q3 2023 → 2020年3月5日 | 2020年3月5日 | 5月5日 | 2023年第三季度
    3:15 pm, half past three, a quarter to twelve, 9:30 → 下午3点15分 | 3点30分 | 11点45分 | 9:30
    2 hours and 10 minutes, a thirty second clip, three decades → 2小时10分钟 | 30秒 | 30年
    two thirds of it, minus five, 25 basis points, 20-30% → 三分之二 | -5 | 25个基点 | 20% | 30%
    COVID-19, a.b@example.org, example dot com → COVID-19 | a.b@example.org | example.com
    version two point six point four → 2.6.4
    """),
)
def test_rules(text, expected):
    assert renderings(text) == expected.split(" | ")


@pytest.mark.parametrize(
    ("text", "expected"),
    table("""
    王小明说，他请了张伟和欧阳娜娜 → Wang Xiaoming | Zhang Wei | Ouyang Nana
    曾国藩、单田芳和解晓东先生 → Zeng Guofan | Shan Tianfang | Xie Xiaodong
    吕秀莲，刘平安，诸葛亮 → Lü Xiulian | Liu Ping'an | Zhuge Liang
    王先生和李教授 → Wang | Li
    鲍威尔和马斯克谈到了孙中山 → Powell | Musk | Sun Yat-sen
    约翰·史密斯来了 → John Smith
    Chair Powell met Xi Jinping, Bill Gates and Mr. Bush → 鲍威尔 | 习近平 | 比尔·盖茨 | 布什
    """),
)
def test_names(text, expected):
    assert renderings(text) == expected.split(" | ")


@pytest.mark.parametrize(
    "text",
    [
        "十分重要，万一，千万不要，一定，几十万，三三两两",
        "这一点一定要注意，一点一滴，统一百姓，十万火急",
        "他八成是忘了，一波三折，五折交叉验证，二元对立，九一八事变，晚上一点也不冷",
        "高峰论坛在张家口举行，高水平的黄金周，韩国菜，这张照片，我向老师请教",
        "约翰-霍普金斯大学，卡尔加里，马尔蒂诺夫斯卡说",
        "one of them, you may first go, a third party, the first three quarters, wait a second",
        "hundreds of thousands, thanks a million, fifty-fifty, at one point two people left",
        "John Deere tractors in the White House",
    ],
)
def test_idioms_and_ordinary_words_are_left_alone(text):
    assert renderings(text) == []


@pytest.mark.parametrize(
    ("text", "translation", "flags"),
    [
        ("收入是3.5亿美元", "Revenue was $350 million", ()),
        (
            "收入是3.5亿美元",
            "Revenue was 3.5 billion dollars",
            ("350 million US dollars is missing", "3.5 billion dollars is not in the source"),
        ),
        ("价格是五百元", "It costs $500", ("500 yuan is missing",)),
        ("利润是三亿", "Profit was $300 million", ("$300 million is not in the source",)),
        ("下降了3个百分点", "It fell by 3%", ("3 percentage points is missing",)),
        ("打八折", "80% off", ("20% off is missing", "80% is not in the source")),
        ("我们有七个部门", "We have six departments", ("seven is missing",)),
        (
            "120 people stayed for 24 hours",
            "20人留下了",
            ("120 is missing", "24小时 is missing", "20 is not in the source"),
        ),
        ("They stayed for 24 hours", "他们待了一天", ()),
        ("两个人都来了", "Both came", ()),
        ("百分之五十的人", "Half of the people", ()),
        ("下午三点半见", "See you at half past three", ()),
        ("下午三点半见", "See you at 3:30 am", ("3:30 pm is missing",)),
        ("气温是零下五度", "It is five degrees", ("-5 is missing",)),
        ("In November it took 48 hours", "11月花了两天", ()),
        ("In November it took 48 hours", "三月花了4小时", ("11月 is missing", "48小时 is missing")),
    ],
)
def test_numbers_that_disagree_are_flagged(text, translation, flags):
    assert Requirements(text, direction(text), Terms()).check(translation).flags == flags


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("收入三亿五千万美元", [("money", "3.5亿美元", "350 million US dollars")]),
        ("鮑威爾說有兩千五百噸", [("name", "鮑威爾", "Powell"), ("number", "2500噸", "2500 tons")]),
        ("这个case涨了百分之十二", [("percent", "12%", "12%")]),
        ("three hundred and fifty million people", [("number", "350 million people", "3.5亿人")]),
    ],
)
def test_cues(text, expected):
    assert [cue[2:] for cue in rare_items.cues(text, *direction(text))] == expected


NUMBERS = st.builds(lambda digits, zeros: digits * 10**zeros, st.integers(11, 10**6), st.integers(0, 6))


@settings(max_examples=300)
@given(NUMBERS)
def test_spelled_numbers_keep_their_value(number):
    """Written and read back by code that shares nothing with the rules."""
    for text in (f"有{cn2an.an2cn(number)}人", f"{spelled(number)} people", f"有{number:,}人"):
        (item,) = rare_items.find(text, *direction(text))
        assert values(item.rendering, direction(text).target) == {number}


@given(st.integers(2, 9999), st.integers(1, 99), st.sampled_from([("", 1), ("万", 10**4), ("亿", 10**8)]))
def test_decimals_with_a_scale_keep_their_value(whole, hundredths, scale):
    digits = f"{whole}.{hundredths:02}"
    for said in (digits, cn2an.an2cn(digits)):
        (item,) = rare_items.find(f"共{said}{scale[0]}欧元", "zh", "en")
        assert values(item.rendering, "en") == {Decimal(digits) * scale[1]}
        assert item.rendering.endswith(" euros")


@given(st.datetimes(datetime(1900, 1, 1), datetime(2099, 1, 1)))
def test_dates_and_times_mean_the_same_there_and_back(moment):
    year, month, day, hour, minute = moment.timetuple()[:5]
    spoken = [cn2an.an2cn(year, "direct"), *map(cn2an.an2cn, (month, day, hour, minute))]
    date, time = rare_items.find(
        "{}年{}月{}日{}点{}分".format(*spoken[:4], "零" * (0 < minute < 10) + spoken[4]), "zh", "en"
    )[:2]
    assert datetime.strptime(date.rendering, "%B %d, %Y").date() == moment.date()
    assert time.rendering.replace(" o'clock", ":00") == f"{hour}:{minute:02}"
    assert renderings(date.rendering) == [f"{year}年{month}月{day}日"]


PIECES = {
    "zh": [
        *"零一二两十百千万亿点分之个半多第负到-年月日时秒成折块元%.,: A王",
        "百分之",
        "下午",
        "世纪",
        "12",
        "3",
        "2020",
        "小明",
    ],
    "en": [
        f"{word} "
        for word in ["one", "five", "twenty", "hundred", "million", "and", "a", "half", "point", "oh", "third"]
    ]
    + ["quarter ", "to ", "past ", "May ", "pm ", "$", "-", "%", "12 ", "3.5 ", "2020 ", "9:30 ", "1/0 ", "John "],
}


@settings(max_examples=300)
@given(*(st.lists(st.sampled_from(pieces), max_size=8).map("".join) for pieces in PIECES.values()))
def test_items_never_overlap_and_any_pair_can_be_checked(zh, en):
    for text, other, way in ((zh, en, Direction("zh", "en")), (en, zh, Direction("en", "zh"))):
        items = rare_items.find(text, *way, small=True)
        for found in (items, cores(items)):
            edges = [edge for item in found for edge in (item.start, item.end)]
            assert edges == sorted(edges)
        assert Requirements(text, way, Terms()).check(other).doubts >= 0

"""What the reading rules of both languages share: units and currencies, as they are said."""

import re
from collections.abc import Callable
from typing import NamedTuple

Replacement = str | Callable[[re.Match[str]], str]


class Unit(NamedTuple):
    one: str  # in English
    several: str
    zh: str


def _table(rows: str) -> dict[str, Unit]:
    """A row is the symbols, the English with its plural if that is not regular, and the Chinese."""
    table: dict[str, Unit] = {}
    for row in rows.split(";"):
        symbols, *english, zh = map(str.strip, row.split("|"))
        table |= dict.fromkeys(symbols.split(), Unit(english[0], english[1] if english[1:] else english[0] + "s", zh))
    return dict(sorted(table.items(), key=lambda item: -len(item[0])))


UNITS = _table("""
km/h kph kmh | kilometer per hour | kilometers per hour | 公里每小时;
mph | mile per hour | miles per hour | 英里每小时; m/s | meter per second | meters per second | 米每秒;
km/s | kilometer per second | kilometers per second | 公里每秒;
km² km2 | square kilometer | 平方公里; m² m2 ㎡ | square meter | 平方米; mm² mm2 | square millimeter | 平方毫米;
m³ m3 | cubic meter | 立方米;
km | kilometer | 公里; m | meter | 米; cm | centimeter | 厘米; mm | millimeter | 毫米; nm | nanometer | 纳米;
μm µm | micrometer | 微米; mi | mile | 英里; ft | foot | feet | 英尺; ha | hectare | 公顷;
kg | kilogram | 公斤; g | gram | 克; mg | milligram | 毫克; μg µg | microgram | 微克; lb lbs | pound | 磅;
oz | ounce | 盎司;
ml mL | milliliter | 毫升; L | liter | 升; ms | millisecond | 毫秒; min | minute | 分钟; h hr hrs | hour | 小时;
°C ℃ ºC | degree Celsius | degrees Celsius | 摄氏度;
°F ℉ | degree Fahrenheit | degrees Fahrenheit | 华氏度;
° | degree | 度; Hz | hertz | hertz | 赫兹; kHz | kilohertz | kilohertz | 千赫;
MHz | megahertz | megahertz | 兆赫;
GHz Ghz | gigahertz | gigahertz | 吉赫; kW | kilowatt | 千瓦; MW | megawatt | 兆瓦; GW | gigawatt | 吉瓦;
kWh | kilowatt hour | 千瓦时; mAh | milliamp hour | 毫安时; dB | decibel | 分贝; KB kB | kilobyte | KB;
MB | megabyte | MB;
GB | gigabyte | GB; TB | terabyte | TB; Mbps Mbit/s | megabit per second | megabits per second | 兆比特每秒;
Gbps Gbit/s | gigabit per second | gigabits per second | 吉比特每秒
""")
CURRENCIES = _table("""
$ | dollar | 美元; US$ USD | US dollar | 美元; HK$ HKD | Hong Kong dollar | 港元; NT$ | New Taiwan dollar | 新台币;
A$ AU$ AUD AUD$ | Australian dollar | 澳元; C$ CA$ CAD | Canadian dollar | 加元;
€ EUR | euro | 欧元; £ GBP | pound | 英镑;
¥ ￥ RMB CNY | yuan | yuan | 元; JPY JP¥ | yen | yen | 日元; ₹ INR | rupee | 卢比; ₩ KRW | won | won | 韩元
""")
ANY_UNIT = "|".join(map(re.escape, UNITS))
ANY_CURRENCY = "|".join(map(re.escape, CURRENCIES))

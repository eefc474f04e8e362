"""The currencies, as each language names them."""

import re
from typing import NamedTuple


class Currency(NamedTuple):
    code: str
    zh: str  # a pattern, whose first choice is the one that is written
    en: str  # the plural that is written
    en_words: str  # a pattern in lower case, for after the number
    signs: str = "(?!)"  # the same, for before it

    def name(self, language: str, is_one: bool = False) -> str:
        if language == "zh":
            return self.zh.partition("|")[0]
        return self.en.removesuffix("s") if is_one else self.en


# Where two could match, the more particular comes first.
CURRENCIES = (
    Currency("HKD", "港元|港币|元港币", "Hong Kong dollars", "(?:hong kong|hk) dollars?", r"hk ?\$"),
    Currency(
        "TWD", "新台币|元新台币|元台币|台币", "New Taiwan dollars", "(?:new taiwan|taiwan|nt) dollars?", r"ntd? ?\$"
    ),
    Currency("CAD", "加元|加币|加拿大元", "Canadian dollars", "canadian dollars?", r"ca?\$"),
    Currency("AUD", "澳元|澳币|澳大利亚元", "Australian dollars", "australian dollars?", r"a(?:ud?)? ?\$"),
    Currency("NZD", "新西兰元|纽币", "New Zealand dollars", "new zealand dollars?", r"nz ?\$"),
    Currency("SGD", "新加坡元|新元|新币", "Singapore dollars", "singapore dollars?", r"sg?\$"),
    Currency("USD", "美元|美金", "US dollars", r"(?:u\.?s\.? |american )?dollars?|bucks", r"(?:u\.?s\.?d? ?)?\$"),
    Currency("EUR", "欧元", "euros", "euros?", "€"),
    Currency("GBP", "英镑", "pounds", "pounds? sterling|british pounds?|quid", "£"),
    Currency("JPY", "日元|日圆", "yen", "(?:japanese )?yen", "jp¥"),
    Currency("KRW", "韩元", "won", "(?:south )?korean won", "₩"),
    Currency("CHF", "瑞士法郎|瑞郎", "Swiss francs", "swiss francs?"),
    Currency("INR", "卢比", "rupees", "(?:indian )?rupees?", "₹"),
    Currency("RUB", "卢布", "rubles", "(?:russian )?ro?ubles?", "₽"),
    Currency("THB", "泰铢", "baht", "(?:thai )?baht", "฿"),
    Currency("cent", "美分", "cents", "cents?"),
    Currency(
        "CNY", "元|元人民币|人民币|块钱|块人民币", "yuan", "(?:chinese |rmb )?yuan|rmb|renminbi", "rmb ?|人民币 ?|cn¥"
    ),
)


def _named(patterns: list[str]) -> str:
    return "|".join(f"(?P<{currency.code}>{pattern})" for currency, pattern in zip(CURRENCIES, patterns, strict=True))


BY_CODE = {currency.code: currency for currency in CURRENCIES}
# Each match names its currency in `lastgroup`.
AFTER = {
    "zh": re.compile(
        f" ?(?:{_named(['|'.join(sorted(c.zh.split('|'), key=len, reverse=True)) for c in CURRENCIES])})"
        "(?!(?<=元)(?:[素旦首化组件老论]|年(?!薪|收|终)|.?次方程|函数))"
    ),
    "en": re.compile(rf"[ -]?(?:{_named([f'{c.en_words}|{c.code.lower()}' for c in CURRENCIES])})\b"),
}
BEFORE = re.compile(rf"(?<![a-z])(?:{_named([f'{c.signs}|{c.code.lower()}(?<!cent|.rub) ?' for c in CURRENCIES])}) ?$")
_LOOSE = {"GBP": "pound|镑", "CNY": "[¥块毛角]", "JPY": "¥", "KRW": "won", "cent": "分", "CHF": "franc|法郎"}


def is_mentioned(code: str, text: str) -> bool:
    """Anywhere in a lower-case text of either language."""
    currency = BY_CODE[code]
    chinese = currency.zh.replace("元|", "(?<![美欧日韩港加澳新])元|", 1) if code == "CNY" else currency.zh
    dollars = "dollar" if "dollar" in currency.en else "(?!)"
    return bool(
        re.search("|".join([chinese, currency.en_words, currency.signs, code.lower(), _LOOSE.get(code, dollars)]), text)
    )

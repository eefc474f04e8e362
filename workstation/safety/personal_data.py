"""Phone, identity and card numbers, secrets and e-mail addresses, as people write them and as a recognizer does."""

import re
from collections.abc import Iterator

from workstation.base.messages import translatable

PHONE = translatable("It seems to give a phone number")
IDENTITY = translatable("It seems to give an identity number")
CARD = translatable("It seems to give a card or account number")
PASSWORD = translatable("It seems to give a password or code")
EMAIL = translatable("It seems to give an e-mail address")

_ENGLISH = {word: str(n) for n, word in enumerate(re.split(" ", "zero one two three four five six seven eight nine"))}
_DIGITS = _ENGLISH | {"oh": "0"} | dict(zip("零〇洞一幺二两三四五六七八九", "00011223456789", strict=True))
_WORD = "|".join([*_ENGLISH, "oh"])
_GROUP = rf"[0-9零〇洞一幺二两三四五六七八九]+|(?<![a-z])(?:(?:double|triple)[ -])?(?:{_WORD})(?![a-z])"
_GAP = r"(?:[-‐–—,.、() ]|dash|杠){0,3}"
# Possessive, so that a long run of digits is read once.
_RUN = re.compile(rf"(?>{_GROUP})(?:{_GAP}(?>{_GROUP}))*+(?:[ -]?x(?![a-z]))?")

_NAMED = {
    IDENTITY: r"\b(?:id|identity|passport|social security|ssn|national insurance|licen[cs]e number)\b"
    "|身份?[证分]|证件号|护照|社保|驾照|驾驶证",
    CARD: r"\b(?:card|account|iban)\b|卡号|银行卡|信用卡|储蓄卡|[账帐][号户]",
    PHONE: r"\b(?:(?:tele|cell)?phone|mobile|cell|whatsapp|wechat|(?:call|text|ring|reach) (?:me|him|her)"
    r"|(?:my|his|her|private|personal|home|direct) (?:number|line))\b|电话|手机|号码|座机|微信|qq|联系方式|打给",
}
_PUBLIC_LINE = re.compile(r"hot ?line|help ?line|life ?line|toll.free|emergency|热线|客服|报警|急救")
_TOLL_FREE = re.compile(r"1?8(?:00|33|44|55|66|77|88)\d{7}|400\d{7}|0800\d{6,7}")
# After these words even the first digits are held, so that a preview does not show the number growing.
_ANNOUNCED = re.compile(
    r"(?:(?:phone|mobile|cell|card|account|id|identity|passport|security|my|his|her) number(?: is|:)?"
    r"|(?:手机号|电话号|身份证号|护照号|卡号|[账帐]号)码?[是为:]?|(?:电话|手机)是)[ ,:]*$"
)
_SECRET = re.compile(
    r"(?:\b(?:pass ?word|pass ?code|pin(?: code| number)?|cvv|(?:verification|security|door) code)"
    r"(?: (?:for|to|of|on)(?: [a-z']+){1,4})?(?: is|:)|(?:密码|验证码|安全码)就?[是为:])[ ,:]*[a-z]*$"
)
_AMOUNT_BEFORE = re.compile(r"(?:[$¥€£]|\b(?:usd|rmb|cny|eur|isbn|doi)|人民币)[ :]?$")
_AMOUNT_AFTER = re.compile(
    r" ?(?:%|[多余]?[万亿千百元块个人名位台部次条件吨米年户张笔倍股]|[美欧日港][元金币]|英镑|公[里斤]|字节"
    r"|(?:[mb]illion|thousand|percent|yuan|rmb|people|dollars|euros|pounds|users|times|years|bytes|units|tons"
    r"|tonnes|characters|digits|customers|subscribers|transactions|tokens|parameters|records|views|km)\b)"
)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_EMAIL = re.compile(
    r"[a-z0-9_] ?(?:@|艾特) ?[a-z0-9-]{1,63}(?:\.|点)[a-z]{2,}"
    r"|(?:e-?mail|邮箱).{0,60}[a-z0-9] at [a-z0-9-]{1,63}(?:\.| dot )(?:com|org|net|edu|cn|co)\b"
)
_IBAN = re.compile(r"(?<![a-z\d])[a-z]{2}\d\d(?: ?[a-z\d]{4}){2,7}(?: ?\d{1,3})?")
_TAIWAN_LETTERS = "abcdefghjklmnpqrstuvxywzio"  # in the order of their values, from 10
_ENDS_IN_DIGITS = re.compile(r"(?:[\d零一二三四五六七八九幺][ ,，-]*){5}$")
# At first a recognizer may write the digits as an amount ("one hundred and thirty"), which no rule above takes up.
_NAMED_THEN_DIGIT = re.compile(
    rf"(?:{'|'.join(_NAMED.values())})(?:[ ,:：号码是为]|\b(?:number|is|on|at)\b)*(?:{_GROUP})"
)


def opens_with_digits(text: str) -> bool:
    """Whether `text` starts with two or more digits that are not an amount, and so may continue a number."""
    run = _RUN.match(text := text.lower())
    if not run or _AMOUNT_AFTER.match(text, run.end()):
        return False
    return len("".join(map(_digits, re.findall(_GROUP, run[0])))) > 1


def find(text: str) -> str | None:
    """The reason to hold `text`, in English, if it has personal data. `text` must come from `phrases.plain`."""
    text = text.lower()
    if _EMAIL.search(text):
        return EMAIL
    if any(_is_iban(match[0].replace(" ", "")) for match in _IBAN.finditer(text)):
        return CARD
    return next(filter(None, (_reason(run) for run in _RUN.finditer(text))), None)


def _reason(run: re.Match[str]) -> str | None:
    groups = [_digits(group) for group in re.findall(_GROUP, run[0])]
    digits = "".join(groups) + ("x" if re.search("(?<!si)x$", run[0]) else "")
    if len(digits) < 3:
        return None
    before, after = run.string[max(0, run.start() - 60) : run.start()], run.string[run.end() : run.end() + 15]
    is_amount = _AMOUNT_BEFORE.search(before) or _AMOUNT_AFTER.match(after)
    if _SECRET.search(before) and not is_amount:
        return PASSWORD
    if any(map(_is_resident_id, _possible_numbers(groups, digits))) or _is_taiwan_id(before[-1:], digits):
        return IDENTITY
    is_public = _TOLL_FREE.fullmatch(digits) or (_PUBLIC_LINE.search(before) and not _is_mobile(digits))
    if is_public or (is_amount and not _ANNOUNCED.search(before)):
        return None
    named = next((kind for kind, words in _NAMED.items() if re.search(words, before[-45:])), None)
    if _ANNOUNCED.search(before) and (len(digits) > 5 or not after):
        return named or PHONE
    if _is_statistic(run[0], groups):
        return None
    if named and len(digits) >= 7 and not digits.endswith("0000"):
        return named
    if any(map(_is_card, _possible_numbers(groups, digits))):
        return CARD
    shape = [len(group) for group in groups]
    if shape == [3, 2, 4] and "," not in run[0]:
        return IDENTITY  # US social security
    is_international = re.search(r"(?:\+|\bplus )$", before) and 9 <= len(digits) <= 15
    is_north_american = shape in ([3, 3, 4], [1, 3, 3, 4]) and digits[-10] > "1"
    has_trunk_prefix = re.fullmatch(r"0[1-9]\d{8,10}|00[1-9]\d{8,13}", digits)
    is_growing = not after and shape[:2] == [3, 4] and re.fullmatch(r"1[3-9]\d{5,8}", digits)
    if is_international or is_north_american or has_trunk_prefix or is_growing:
        return PHONE
    return PHONE if any(map(_is_mobile, _possible_numbers(groups, digits))) else None


def _digits(group: str) -> str:
    if not group[0].isascii() or group[0].isdigit():
        return "".join(_DIGITS.get(character, character) for character in group)
    *times, word = re.split("[ -]", group)
    return _DIGITS[word] * {"double": 2, "triple": 3}.get("".join(times), 1)


def _possible_numbers(groups: list[str], digits: str) -> Iterator[str]:
    """The whole run, then what may be one number among several that are said in a row."""
    yield digits
    yield from groups
    yield from re.findall(r"\b\d{4} \d{4} \d{4} \d{4}\b|\b1\d\d \d{4} \d{4}\b", " ".join(groups))


def _is_statistic(written: str, groups: list[str]) -> bool:
    """Thousands, decimals, years, dates, counting, or small figures in a list, a version or a network address."""
    if re.fullmatch(r"\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?", written) or re.search(r"(?<![\d.])\d+\.\d+(?![\d.])", written):
        return all(len(group) < 11 for group in groups) or len(groups) == 2
    is_dates = any(map(_YEAR.fullmatch, groups)) and all(_YEAR.fullmatch(g) or len(g) <= 2 for g in groups)
    is_list = len(groups) > 2 and all(len(group) <= 3 for group in groups) and re.search(r"\d\d[,、]|\d\.\d", written)
    return bool(is_dates or is_list) or "".join(groups) in "012345678910"


def _is_mobile(digits: str) -> bool:
    """Mainland China's. A round figure is an amount."""
    return bool(re.fullmatch(r"(?:86)?1[3-9]\d{9}(?<!000000)", digits.replace(" ", "")))


def _is_card(digits: str) -> bool:
    """ISO/IEC 7812: a payment network's first digits, and Luhn's check digit."""
    digits = digits.replace(" ", "")
    if not re.fullmatch(r"(?:[3-6]\d|2[2-7])\d{12,17}(?<!00000000)", digits):
        return False
    return sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(digits[::-1])) % 10 == 0


def _is_resident_id(digits: str) -> bool:
    """GB 11643: region, date of birth, serial number, and an ISO 7064 MOD 11-2 check character."""
    if not re.fullmatch(r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]", digits):
        return False
    return sum("0123456789x".index(digit) << place for place, digit in enumerate(digits[::-1])) % 11 == 1


def _is_taiwan_id(letter: str, digits: str) -> bool:
    if not letter or letter not in _TAIWAN_LETTERS or not re.fullmatch(r"[1289]\d{8}", digits):
        return False
    figures = f"{10 + _TAIWAN_LETTERS.index(letter)}{digits}"
    return sum(int(figure) * int(weight) for figure, weight in zip(figures, "19876543211", strict=True)) % 10 == 0


def _is_iban(code: str) -> bool:
    """ISO 13616. The pattern may have taken in a short word after the number."""
    lengths = range(15, len(code) + 1) if sum(map(str.isdigit, code)) > 10 else ()
    return any(
        int("".join(str(int(character, 36)) for character in code[4:length] + code[:4])) % 97 == 1
        for length in lengths
        if code[length - 1].isdigit() and not code[length : length + 1].isdigit()
    )


def may_be_coming(preview: str) -> bool:
    """Whether a sentence that is still being said may be in the middle of a phone or card number."""
    return bool(_ENDS_IN_DIGITS.search(preview) or _NAMED_THEN_DIGIT.search(preview.lower()))

"""Replaces the control characters that documents cannot hold."""

_PICTURES = {code: 0x2400 + code for code in range(32)} | {0x7F: 0x2421}  # Unicode's control pictures
_UNWRITABLE = dict.fromkeys([*range(0x80, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD)
_TABLE = _PICTURES | _UNWRITABLE | dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), ord(" "))


def visible(text: str) -> str:
    """`text` on one line, with a symbol in place of each control character."""
    return text if text.isprintable() else text.translate(_TABLE)

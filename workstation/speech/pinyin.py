"""The readings of Chinese characters, word by word, as pinyin with tone numbers.

pypinyin and its dictionaries are slow to import and the English voice seldom needs them, so they load on use.
"""

import functools
import re

from workstation.text import languages

# Words that the dictionaries lack, or give a rarer reading first.
_WORD_LIST = """
朝鲜 chao2 xian3, 下载 xia4 zai3, 下调 xia4 tiao2, 上调 shang4 tiao2, 所长 suo3 zhang3, 全长 quan2 chang2,
一行人 yi4 xing2 ren2, 行长 hang2 zhang3, 央行 yang1 hang2, 分行 fen1 hang2, 支行 zhi1 hang2, 总行 zong3 hang2,
上行 shang4 xing2, 还款 huan2 kuan3, 还贷 huan2 dai4, 还清 huan2 qing1, 还给 huan2 gei3, 还钱 huan2 qian2,
接种 jie1 zhong4, 处在 chu3 zai4, 身处 shen1 chu3, 地处 di4 chu3, 较差 jiao4 cha4, 落差 luo4 cha1, 温差 wen1 cha1,
夺得 duo2 de2, 所得 suo3 de2, 当天 dang1 tian1, 当晚 dang1 wan3, 着实 zhuo2 shi2, 身着 shen1 zhuo2, 为准 wei2 zhun3,
电子 dian4 zi3, 分子 fen1 zi3, 原子 yuan2 zi3, 粒子 li4 zi3, 男子 nan2 zi3, 蒙古 meng3 gu3, 缅甸 mian3 dian4,
布什 bu4 shi2, 框架 kuang4 jia4, 运转 yun4 zhuan3, 长大 zhang3 da4, 长得 zhang3 de5, 长出 zhang3 chu1,
长成 zhang3 cheng2, 更长 geng4 chang2, 时长 shi2 chang2, 只能 zhi3 neng2, 重来 chong2 lai2, 重启 chong2 qi3,
重装 chong2 zhuang1, 重试 chong2 shi4, 重置 chong2 zhi4, 重做 chong2 zuo4, 调参 tiao2 can1, 调优 tiao2 you1,
调高 tiao2 gao1, 调低 tiao2 di1, 美的 mei3 de5, 东西 dong1 xi5, 地方 di4 fang1, 都会 dou1 hui4, 不了 bu4 liao3
"""
_WORDS = {word: sounds for word, *sounds in map(str.split, _WORD_LIST.split(","))}
_COUNT = "[零一二两三四五六七八九十百千万几每这那]"
_PRONOUN = "(?:[我你您他她咱们就还也都总可]|必须|非)"
# A character outside any known word: a pattern for what comes before, one for what follows, and the reading.
_ALONE: dict[str, list[tuple[str, str, str]]] = {
    "地": [("[\\w]{2}(?<![的在到从此该各本当两一某多等块片])", "(?![的是和与及上下中里])\\w", "de5")],
    "得": [(_PRONOUN, "(?![了到分奖病出知以])", "dei3"), ("\\w", "(?![了到分奖病])\\w", "de5")],
    "长": [("", "[了着出得满]", "zhang3"), ("[部市省县局处科厅司组队会校院州镇村]", "", "zhang3"), ("", "", "chang2")],
    "为": [
        ("", "[了何此]|[^，。；]{0,10}(?:提供|服务|带来|创造|而|做|作出|感到|争取|奠定)", "wei4"),
        ("(?:^|[，。；：我们他她会能将要]|可以|已经)", "", "wei4"),
        ("", "", "wei2"),
    ],
    "还": [("", "(?:[了清]|完|不起)", "huan2")],
    "行": [(_COUNT, "", "hang2")],
    "只": [(_COUNT.replace("这那", ""), "", "zhi1"), ("[这那]", "(?![是有能会要])", "zhi1")],
    "重": [("", "[写读建组排算开选拍修播发返]", "chong2")],
    "种": [(f"(?<!{_COUNT})(?<![各某哪多此该])", "[了树菜地田花植下]", "zhong4")],
    "调": [("", "[到成高低整节好一]", "tiao2")],
    "数": [("", "一数|了", "shu3")],
    "教": [("", "[我你他她学孩大人]", "jiao1")],
    "曾": [("", "先生|女士|教授|总|老师|博士|某", "zeng1")],
    "单": [("", "先生|女士|教授|老师|博士", "shan4")],
    "率": [("", "[团队领军众]", "shuai4")],
    "干": [("[晒吹烘擦风很太]", "", "gan1")],
    "勒": [("", "", "le4")],
    "什": [("", "(?!么)", "shi2")],
    "佛": [("", "", "fo2")],
    "塞": [("", "(?![进满住到给在车])", "sai4")],
}
_ALONE_PATTERNS = {
    character: [(re.compile(f"{before}$"), re.compile(after), sound) for before, after, sound in rules]
    for character, rules in _ALONE.items()
}
_SERIAL = "第初周期零一二三四五六七八九十点"  # beside these, 一 is a digit and keeps its tone


def words(text: str) -> list[tuple[str, list[str]]]:
    """`text`, in Simplified script, cut into words. Whatever is not Chinese has no syllables."""
    readings = []
    for word, start, end in languages.jieba().tokenize(text):
        sounds = _known(word) or _in_parts(text, start, end) if re.match(f"[〇{languages.HAN}]", word) else []
        readings.append((word, sounds))
    return readings


def changed_tones(text: str) -> list[tuple[str, list[str]]]:
    """Like `words`, with tone sandhi: the changes of 一, 不 and third tones before another syllable."""
    readings = words(text)
    places = [(sounds, index, word[index]) for word, sounds in readings for index in range(len(sounds) or len(word))]
    for position, (sounds, index, character) in enumerate(places[:-1]):
        next_sounds, next_index, next_character = places[position + 1]
        if not (sounds and next_sounds):
            continue
        tone = next_sounds[next_index][-1]
        if character == "不" and sounds[index] == "bu4" and tone == "4":
            sounds[index] = "bu2"
        elif character == "一" and sounds[index] == "yi1" and (next_sounds is sounds or len(sounds) == 1):
            if not ((position and places[position - 1][2] in _SERIAL) or next_character in _SERIAL + "月日号"):
                sounds[index] = "yi2" if tone in "45" else "yi4"
        elif sounds[index][-1] == tone == "3":
            in_one_word = next_sounds is sounds and (index, len(sounds)) != (1, 4)  # four syllables are two and two
            if in_one_word or len(sounds) == len(next_sounds) == 1:
                sounds[index] = sounds[index][:-1] + "2"
    return readings


@functools.cache
def syllables() -> frozenset[str]:
    """Every syllable of Mandarin, without its tone."""
    marked = {readings.partition(",")[0] for code, readings in _by_character().items() if 0x4E00 <= code < 0x9FA6}
    return frozenset(sound[:-1] for sound in map(_numbered, marked) if re.search("[aeiouv]", sound))


def character_for(syllable: str) -> str:
    """For voices that read only characters: the commonest with this reading, in another tone if need be."""
    tones = (syllable[:-1] + tone for tone in syllable[-1] + "14235")
    return next((_characters()[sound] for sound in tones if sound in _characters()), syllable[:-1])


def _known(word: str) -> list[str]:
    from pypinyin.phrases_dict import phrases_dict
    from pypinyin_dict.phrase_pinyin_data import cc_cedict

    if word in _WORDS:
        return list(_WORDS[word])
    readings = phrases_dict.get(word) or cc_cedict.phrases_dict.get(word) or []
    return [_numbered(reading[0]) for reading in readings] if len(readings) == len(word) > 1 else []


def _in_parts(text: str, start: int, end: int) -> list[str]:
    """The reading of an unknown word: the longest known words inside it, and single characters between them."""
    sounds: list[str] = []
    while (i := start + len(sounds)) < end:
        known = next(filter(None, (_known(text[i:stop]) for stop in range(min(end, i + 4), i + 1, -1))), None)
        rules = _ALONE_PATTERNS.get(text[i], ())
        context = text[max(0, i - 3) : i]
        fitting = (sound for before, after, sound in rules if before.search(context) and after.match(text, i + 1))
        sounds += known or [next(fitting, "") or _numbered(_by_character().get(ord(text[i]), "mǒu").partition(",")[0])]
    return sounds


def _by_character() -> dict[int, str]:
    from pypinyin.pinyin_dict import pinyin_dict

    return pinyin_dict


@functools.cache
def _numbered(marked: str) -> str:
    from pypinyin.contrib.tone_convert import to_tone3

    return to_tone3(marked, neutral_tone_with_five=True)


@functools.cache
def _characters() -> dict[str, str]:
    pinyin_dict, counts = _by_character(), languages.jieba().dt.FREQ
    used = [code for code in pinyin_dict if counts.get(chr(code))]
    used.sort(key=lambda code: (chr(code) not in _ALONE, "," not in pinyin_dict[code], counts[chr(code)]))
    return {_numbered(pinyin_dict[code].partition(",")[0]): chr(code) for code in used}

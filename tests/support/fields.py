"""A made-up field whose terms no translator knows."""

TERMS = {
    "蓝晶阀": "zorvane",
    "赤铜泵": "kelmic drive",
    "云纹管": "trellock",
    "霜化器": "murnel unit",
    "星轨仪": "pexometer",
    "磁雾罐": "dolvar tank",
}
FRAMES = {
    "我们需要{}。": "We need the {}.",
    "请检查{}。": "Please check the {}.",
    "{}在哪里？": "Where is the {}?",
    "他买了{}。": "He bought the {}.",
    "{}很重要。": "The {} is very important.",
    "我喜欢{}。": "I like the {}.",
    "她正在修理{}。": "She is repairing the {}.",
    "{}太贵了。": "The {} is too expensive.",
    "他们卖掉了{}。": "They sold the {}.",
    "{}坏了。": "The {} is broken.",
}
PAIRS = [(zh.format(term), en.format(other)) for zh, en in FRAMES.items() for term, other in TERMS.items()]


def table(path, pairs=PAIRS):
    path.write_text("zh\ten\n" + "".join(f"{zh}\t{en}\n" for zh, en in pairs), "utf-8")
    return path

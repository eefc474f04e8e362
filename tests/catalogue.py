"""`python -m tests.catalogue` brings the Chinese catalogue up to date with the source, and compiles it.

Run it, translate what is new in Qt Linguist, and run it again.
"""

import ast
import re
import subprocess
import sys
from pathlib import Path

from lxml import etree

from workstation import paths
from workstation.ui.language import CONTEXT, MESSAGES

SOURCE = Path(paths.__file__).parent
FILE = paths.assets() / "translations" / "zh_CN.ts"
SENTENCE = re.compile(r"(?:[A-Z'“]|%\d)[^\n]* [^\n]*(?:[a-z\d`'”)]|%\d)(?:\.|\. %\d)")
# Nothing that these say is shown in the window.
ELSEWHERE = (
    "cli/",
    "sharing/pages",
    "export/word",
    "evaluation/document",
    "doctor",
    "models/bundle",
    "export/tables",
    "speech/sam",
    "translation/final_pass",
    "translation/placeholders",
)


def wanted():
    """What is passed to `tr`; and the sentences of other modules, with %1, %2… for what varies."""
    found = {CONTEXT: {}, MESSAGES: {}}
    for path in sorted(SOURCE.rglob("*.py")):
        tree, skipped = ast.parse(path.read_text("utf-8")), set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr):  # a docstring
                skipped.add(node.value)
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                found[CONTEXT][node.args[0].value] = ""
                skipped.add(node.args[0])
            if isinstance(node, ast.JoinedStr):
                skipped.update(node.values)
            is_text = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)
            if is_text and node not in skipped and not path.relative_to(SOURCE).as_posix().startswith(ELSEWHERE):
                places = iter(range(1, 99))
                parts = [getattr(part, "value", "") for part in getattr(node, "values", [node])]
                text = "".join(part if isinstance(part, str) else f"%{next(places)}" for part in parts)
                if (
                    SENTENCE.fullmatch(text)
                    and re.search("[a-z]{2} [a-z]{2}|^[A-Z][a-z]+ %", text)
                    and "\\" not in text
                ):
                    found[MESSAGES][text] = ""
    return found


def stored():
    return {
        context.findtext("name"): {m.findtext("source"): m.findtext("translation") for m in context.iter("message")}
        for context in etree.parse(FILE).iter("context")
    }


def write(known):
    """Flags and other fragments are not sentences. They are added to the catalogue by hand, and kept."""
    root, texts = etree.Element("TS", version="2.1", language="zh_CN"), wanted()
    texts[MESSAGES] |= {text: "" for text in known[MESSAGES] if not SENTENCE.fullmatch(text)}
    for name, sources in texts.items():
        etree.SubElement(context := etree.SubElement(root, "context"), "name").text = name
        for source in sorted(sources):
            etree.SubElement(message := etree.SubElement(context, "message"), "source").text = source
            translation = known[name].get(source)
            etree.SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    FILE.write_bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), FILE], check=True)


if __name__ == "__main__":
    write(stored())

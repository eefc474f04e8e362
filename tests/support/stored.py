"""Sessions for tests, written as a live one is."""

from workstation.store.writer import SessionWriter
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change

MEETING = [
    ("zh", "大家早上好，", "Good morning,"),
    ("zh", "欢迎各位。", "and welcome."),
    ("zh", "去年收入增长了25%。", "Revenue grew last year.", "25% is missing"),
    ("en", "What about the X200 secretproject?", "X200机密项目怎么样？"),
    ("zh", "我们明年发布X200。", "We will launch the X200 next year."),
]


def stored(library, texts, title="Meeting", audio=None, each_s=3.0):
    """Each text is the source's language, the source, the translation and any flags."""
    session, opens = SessionWriter(library, library.create(title, audio), float), True
    session.add_event("translator", "starter")
    for index, (code, source, target, *flags) in enumerate(texts):
        span = index * each_s, (index + 0.9) * each_s
        finals = {"source": source, "target": target, "source_final": True, "target_final": True, "flags": tuple(flags)}
        segment = Segment(index + 1, index + 1, Direction(code, languages.other(code)), *span, opens, **finals)
        session.add_change(Change(None, segment))
        opens = languages.ends_sentence(source, code)
    session.is_finished = True
    session.save()
    return library.session(session.id)

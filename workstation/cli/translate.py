"""`workstation translate`. It imports the engines when it runs, to keep `--help` quick."""

import sys

from workstation.cli import terminal
from workstation.domain import store
from workstation.text import languages
from workstation.text.languages import Direction


def translate(
    source: terminal.From,
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    script: terminal.ScriptChoice = None,
    to: terminal.To = None,
) -> None:
    """Translate standard input (UTF-8): a line out for each line in."""
    from workstation.base.settings import Settings
    from workstation.engines import systems
    from workstation.glossary.matching import Terms
    from workstation.translation import translator

    direction = Direction(source, to or languages.other(source))
    script = script or Settings.load().script
    terms = Terms(terminal.glossary_entries(glossary))
    chosen = store.load(domain) if domain else None
    system = systems.build(translator.choose(direction, model), direction, chosen, live=False, threads=2)
    if system.notice:
        terminal.notice(system.notice)
    if system.is_starter:
        terminal.starter_notice()
    number = 0
    for lines in terminal.input_batches():
        for result in system.lines(lines, terms):
            number += 1
            print(languages.in_script(result.text, direction.target, script))
            for flag in result.flags:
                terminal.notice(f"Check line {number}: {flag}.")
        sys.stdout.flush()

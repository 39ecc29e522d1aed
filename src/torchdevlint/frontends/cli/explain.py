"""`--explain`."""

import json
import sys
from importlib.resources import files
from textwrap import indent

from torchdevlint.frontends.cli.terminal import BOLD, ExitStatus, Painter, write
from torchdevlint.rules import RULES
from torchdevlint.settings import checked_selectors
from torchdevlint.settings.selection import code_prefix


def explain(selector: str) -> ExitStatus:
    """One rule in full, or a line for each rule that a prefix stands for."""
    checked_selectors([selector], "--explain")
    paint = Painter(sys.stdout)
    prefix = code_prefix(selector) or ""
    if rule := RULES.get(prefix):
        kind = rule.severity.value + (", opt-in" if rule.opt_in else "")
        paragraphs = [f"{paint(f'{rule.code} {rule.name}', BOLD)} ({kind})", rule.summary]
        paragraphs.append(rule.explanation.removeprefix(rule.summary).strip())
        # `tools.generate_rule_docs` takes each rule's example and fixes from the cases.
        examples = json.loads(files(__package__).joinpath("examples.json").read_bytes()).get(rule.code, {})
        paragraphs += (f"{paint(title, BOLD)}\n\n{indent(code, '    ')}" for title, code in examples.items())
        write(sys.stdout, "\n\n".join(filter(None, paragraphs)) + "\n")
        return ExitStatus.CLEAN

    rules = [RULES[code] for code in sorted(RULES) if code.startswith(prefix)]
    width = max(len(rule.name) for rule in rules)
    for rule in rules:
        opt_in = " (opt-in)" if rule.opt_in else ""
        write(sys.stdout, f"{paint(rule.code, BOLD)}  {rule.name:{width}}  {rule.summary}{opt_in}\n")
    return ExitStatus.CLEAN

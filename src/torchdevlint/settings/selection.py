"""From codes, prefixes and rule names to the rules that run."""

from collections.abc import Collection, Iterable

from torchdevlint.findings import UNREADABLE
from torchdevlint.rules import RULES

_EVERYTHING = "ALL"
_FAMILY = "TDL"


def known_selectors() -> list[str]:
    return [_EVERYTHING, *RULES, *(rule.name for rule in RULES.values())]


def code_prefix(selector: str) -> str | None:
    """The start of the codes that a selector stands for: empty for ALL, None if it matches no rule."""
    spelled = selector.strip().upper()
    if spelled == _EVERYTHING:
        return ""
    if spelled.startswith(_FAMILY) and any(code.startswith(spelled) for code in RULES):
        return spelled
    return next((code for code, rule in RULES.items() if rule.name.upper() == spelled), None)


def refine(enabled: Collection[str], select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    """Switch rules on and off. The more exact selector wins, and `ignore` wins a tie."""
    selected, ignored = [*map(code_prefix, select)], [*map(code_prefix, ignore)]
    result = set()
    for code, rule in RULES.items():
        on = _longest(code, [prefix for prefix in selected if not (rule.opt_in and prefix == _FAMILY)])
        off = _longest(code, ignored)
        if on > off or (off < 0 and code in enabled):
            result.add(code)
    return frozenset(result)


def resolve(select: Iterable[str] | None, extend_select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    # TDL001 outlives a narrow selection: a file that was not checked must not pass for a clean one.
    enabled = {code for code, rule in RULES.items() if not rule.opt_in} if select is None else {UNREADABLE}
    return refine(enabled, [*(select or ()), *extend_select], ignore)


def _longest(code: str, prefixes: list[str | None]) -> int:
    return max((len(prefix) for prefix in prefixes if prefix is not None and code.startswith(prefix)), default=-1)

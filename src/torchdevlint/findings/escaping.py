"""Users' text on its way to a terminal or a log, where some characters would act instead of showing."""

import re

# Controls other than tab, line and paragraph separators, bidirectional overrides, and undecodable bytes in names.
_ACTIVE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text as one inert line."""
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode("ascii"), text)

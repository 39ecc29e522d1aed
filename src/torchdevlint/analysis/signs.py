"""What the checked file's bare text says. Signs are cheap, and they only ever give a reason to stay silent."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property

from torchdevlint.semantics import conventions

_MOVED_FROM_OUTSIDE = re.compile(r"\.(?<!\bself\.)(\w+)(?: = [^\n]*(?:\.to\(|cuda|device)|\.to\(|\.cuda\()")
_CONSTRUCTOR = re.compile(r"^([ \t]+)def __init__\(.*(?:\n(?:\1[ \t)].*|\s*$))*", re.MULTILINE)
_METHOD_CALL = re.compile(r"\.(\w+)\(")


class Signs:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, bool] = {}

    def mention(self, *words: str) -> bool:
        for word in words:
            if word not in self._found:
                self._found[word] = word in self._text
        return any(self._found[word] for word in words)

    @cached_property
    def defined_names(self) -> Counter[str]:
        return Counter(re.findall(r"(?:def|class) +(\w+)", self._text))

    @cached_property
    def _private_calls(self) -> Counter[str]:
        return Counter(re.findall(r"[ .(\[=](_\w+)\(", self._text))

    def calls_private(self, name: str) -> bool:
        return self._private_calls[name] > self.defined_names[name]

    @cached_property
    def called_only_in_constructors(self) -> set[str]:
        """Methods that this file calls, and never outside an `__init__`."""
        inside = set(_METHOD_CALL.findall(" ".join(match[0] for match in _CONSTRUCTOR.finditer(self._text))))
        return inside - set(_METHOD_CALL.findall(_CONSTRUCTOR.sub("", self._text)))

    @cached_property
    def moved_from_outside(self) -> frozenset[str]:
        """Attributes that code outside their class moves or replaces."""
        return frozenset(_MOVED_FROM_OUTSIDE.findall(self._text))

    @property
    def overrides_globals(self) -> bool:
        """A script that sets its own globals from outside has settings, not constants."""
        return self.mention("exec(open(", "globals().update(")

    @property
    def is_tensor_library(self) -> bool:
        """False for scripts, and for files that read or draw data."""
        return not self.mention("__main__", "argparse", "Dataset", "cv2", "PIL", "matplotlib")

    def is_tensor_code(self, function: str) -> bool:
        return self.is_tensor_library and not conventions.deals_in_host_data(function)

"""One small file for each rule. Every module here without a leading underscore is loaded, and registers itself."""

import importlib
import pkgutil

from torchdevlint.rules.registry import REGISTERED, Rule

for _module in pkgutil.iter_modules(__path__):
    if not _module.name.startswith("_"):
        importlib.import_module(f"{__name__}.{_module.name}")

RULES: dict[str, Rule] = dict(sorted(REGISTERED.items()))

__all__ = ["RULES", "Rule"]

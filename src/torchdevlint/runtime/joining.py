"""Makes this process a part of a trial run."""

from __future__ import annotations

import importlib.util
import os
import sys
import traceback
from importlib.machinery import ModuleSpec
from types import ModuleType

from torchdevlint.runtime.trial import children, diversion, endings, journal, plan
from torchdevlint.runtime.trial.patching import Function, after_import, wrap


def join_inherited_run() -> None:
    try:
        join(plan.inherited())
        endings.install()
        children.install()
    except Exception:
        # Python would print one line and go on, and the program would then write in place.
        traceback.print_exc()
        os._exit(2)


def join(chosen: plan.Plan) -> None:
    """The pretend GPU comes with the program's own `import torch`, so that what it sets before that still counts."""
    is_first, plan.current = not plan.current.folder, chosen
    if is_first:
        if chosen.diverts_writes:
            diversion.install(chosen.folder)
        after_import("torch", _pretend)
        wrap(importlib.util, "find_spec", _find_spec)


def _find_spec(find: Function, name: str, package: str | None = None) -> ModuleSpec | None:
    """A library that looks for Triton before it uses it has another way, which can be pretended."""
    return None if name == "triton" else find(name, package)


def _pretend(torch: ModuleType) -> None:
    try:
        if torch.__version__ < "2.4.0.dev0":  # compares as a version
            raise ImportError("it needs 2.4 or later")
        from torchdevlint.runtime.pretend.installing import install

        install()
    except Exception as error:
        reason = f"the pretend GPU does not fit torch {torch.__version__}: {error}"
        journal.remark(journal.Topic.REFUSED, reason)
        sys.exit(2)

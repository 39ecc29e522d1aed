"""What the code around a load says of its file. Each sign is only ever a reason to stay silent."""

from __future__ import annotations

import re

from torchdevlint.analysis import classes
from torchdevlint.analysis.context import Context
from torchdevlint.domain.values import Argument, Const
from torchdevlint.semantics import conventions
from torchdevlint.source.lexing import code_only

_DEALS_IN_TENSORS = re.compile(
    r"(?i)torch\.(?!save|load|inf\b|pi\b)|torch\.save\(self\s*,|\bnn\.|state_dict|tensor|models?\b|net\b|cuda"
    r"|\.(?:to|cpu|detach|clone|size|parameters)\(|\.shape"
)
_SETS_RANDOM_STATE = re.compile(r"\bset_rng_state(_all)?\(|\.set_state\(")
_RESTORES_WEIGHTS = re.compile(r"(?i)state_dict|model|weight")


def holds_no_gpu_tensors(context: Context, file: Argument | None) -> bool:
    if file and conventions.names_bookkeeping_file(file.site.code):
        return True
    if file and type(file.value) is Const and conventions.names_dataset_file(str(file.value.value)):
        return True
    return _restores_only_random_state(context) or _reads_own_plain_data(context)


def _restores_only_random_state(context: Context) -> bool:
    """A generator's state is a CPU tensor, whatever the generator's device."""
    code = code_only(context.frame.function.text) if context.frame.function else ""
    return bool(_SETS_RANDOM_STATE.search(code)) and not _RESTORES_WEIGHTS.search(code)


def _reads_own_plain_data(context: Context) -> bool:
    """A class that saves the file itself, and otherwise has no dealings with tensors, keeps numbers in it."""
    function = context.frame.function
    if function is None or function.owner is None:
        return False
    lineage = classes.lineage(context, function.owner)
    code = code_only("\n".join(method.text for method in lineage.methods))
    return "torch.save(" in code and not lineage.has_unknown_base and not _DEALS_IN_TENSORS.search(code)


def note_saved(context: Context, file: Argument | None) -> None:
    if file and context.loop and context.loop.site.activation is file.site.activation:
        context.survey.saved_in_loop.add((file.site.activation, file.site.code))


def is_reloaded_after_training(context: Context, file: Argument | None) -> bool:
    """The best epoch's file comes back to the GPU that this very process has just used."""
    if file is None or context.signs.mention("distributed"):
        return False
    return (file.site.activation, file.site.code) in context.survey.saved_in_loop

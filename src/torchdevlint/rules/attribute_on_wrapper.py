from torchdevlint.domain.events import WrapperAttribute
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.fixes.proofs import wrappers
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL402", ERROR)
def attribute_on_wrapper(read: WrapperAttribute) -> Reports:
    """The model's own attribute is read on its DataParallel or DistributedDataParallel wrapper.

    These wrappers do not forward attributes, so this raises `AttributeError`.

    The fix goes through `.module`. It is safe when a variable holds the wrapper on every path, and the error is not
    caught.
    """
    if read.is_of_other_wrapper:
        problem = f"{read.wrapper.quoted} is a {read.kind} ({read.wrap.where}), which has no `{read.name}`"
        yield Report(read.site, f"{problem}; only the other wrapper has it", [(read.wrap, "the model is wrapped")])
        return
    safe = wrappers.unwrapping_is_safe(read)
    fix = remedy("Go through `.module`", Append(read.wrapper, ".module"), safe=safe)
    message = wording.WRAPPER_ATTRIBUTE.format(
        name=read.wrapper.quoted, kind=read.kind, wrapped=read.wrap.where, attribute=read.name
    )
    yield Report(read.site, message, [(read.wrap, "the model is wrapped")], fix)

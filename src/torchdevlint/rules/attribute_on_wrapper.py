from collections.abc import Iterator

from torchdevlint.codemods.changes import Append, remedy
from torchdevlint.domain.events import WrapperAttribute
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL402", Severity.ERROR, WrapperAttribute, all_callers=True)
def attribute_on_wrapper(read: WrapperAttribute) -> Iterator[Report]:
    """The model's own attribute is read on its DataParallel or DistributedDataParallel wrapper.

    These wrappers do not forward attributes, so this raises `AttributeError`.

    The fix goes through `.module`. It is unsafe when the model is wrapped on some paths only.
    """
    safe = read.always_wrapped and read.site.activation.call is None
    fix = remedy("Go through `.module`", Append(read.wrapper, ".module"), safe=safe)
    message = f"{read.wrapper.quoted} is a {read.kind} ({read.wrap.where}), which has no `{read.name}`; use `.module`"
    yield Report(read.site, message, [(read.wrap, "the model is wrapped")], fix)

"""What kind of code a function is, which says whether its tensors may be on a GPU."""

from torchdevlint import ir
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.interpreter import classes
from torchdevlint.domain import signs
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Role
from torchdevlint.semantics import conventions


def role_of(context: Context, function: Function) -> Role:
    owner, name = function.owner, function.name
    lineage = classes.lineage(context, owner) if owner else None
    is_module = bool(lineage and lineage.is_module)
    if name == "__init__" or (is_module and conventions.names_setup(name)):
        return Role.SETUP
    if not is_module and conventions.names_test_file(function.file.path):
        return Role.HOST  # its arguments are fixtures
    if _is_data_code(function):
        return Role.HOST
    family = " ".join([*(cls.name for cls in lineage.classes), *lineage.libraries]) if lineage else ""
    follows_argument = any(
        f"{each}.device" in function.usage.reads for each in function.usage.parameters if each != "self"
    )
    if conventions.names_host_code(name, "" if is_module or follows_argument else family):
        return Role.HOST
    is_helper = name == "forward" and owner is None and not function.nested and "self" not in function.usage.parameters
    if (conventions.names_forward(name) and not is_helper) or (name == "__call__" and (is_module or "Loss" in family)):
        return Role.FORWARD
    if is_module:
        callers = lineage.callers.get(f"self.{name}", []) if lineage and function.runs_in_setup else []
        only_setup = function.runs_in_setup and all(each.runs_in_setup or each.name == "__init__" for each in callers)
        return Role.SETUP if only_setup or _serves_constructors(context, function) else Role.MODULE_METHOD
    return Role.PLAIN


def _is_data_code(function: Function) -> bool:
    """Its file may follow a tensor's device, but has none of its own."""
    usage = function.file.usage
    if not conventions.names_data_file(function.file.path):
        return False
    has_device = any(map(conventions.names_device, usage.variables)) or "self.device" in usage.reads
    return not signs.deals_in_devices(usage) or not (has_device or usage.mentions(("to", "cuda")))


def _serves_constructors(context: Context, method: Function) -> bool:
    is_own = method.file is context.checked.file
    if not is_own or method.name not in context.services.facts.derive(_called_only_in_constructors):
        return False
    return not signs.has_word_with(method.usage, "device")


def _called_only_in_constructors(facts: FileFacts) -> set[str]:
    inside, outside = set[str](), set[str]()
    for part in facts.file.parts:
        (inside if type(part) is ir.Function and part.name == "__init__" else outside).update(part.usage.called)
    return inside - outside

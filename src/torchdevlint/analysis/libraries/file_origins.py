"""Who wrote the file that is being loaded."""

from __future__ import annotations

from collections.abc import Hashable

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Lineage
from torchdevlint.analysis.core.state import leads_to
from torchdevlint.analysis.interpreter import expressions
from torchdevlint.domain import signs
from torchdevlint.domain.facts import SavedFile
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Argument, Const, External, Mapping, Value
from torchdevlint.semantics import libraries


def note_saved(context: Context, file: Argument | None) -> None:
    if file:
        named = _path_of(file.site)
        in_loop = context.loop is not None and context.loop.site.activation is named.activation
        context.facts.saved_files.append(SavedFile(named, _identity(context, named), context.state.path, in_loop))


def was_just_saved(context: Context, file: Argument) -> bool:
    """By this very function: on every path to here, or by a loop that keeps its best pass."""
    saves = [each for each in context.facts.saved_files if each.named.activation is file.site.activation]
    if not saves:
        return False
    named = _path_of(file.site)
    identity, shape = _identity(context, named), ir.shape_of(named.node)
    return any(
        ir.shape_of(each.named.node) == shape or each.identity == identity
        if each.in_loop
        else each.identity == identity and leads_to(each.path, context.state.path)
        for each in saves
    )


def _path_of(file: Site) -> Site:
    """`path` for `str(path)`, and for the handle of `open(path)` or `path.open()`."""
    node = file.node
    if type(node) is ir.Name and len(bindings := ir.definitions(node)) == 1:
        [binding] = bindings
        made = binding.holder.manager if type(binding.holder) is ir.Enter else binding.value
        node = made if made and ir.last_name(made) == "open" else node
    if type(node) is ir.Call and node.args and ir.dotted(node.func) in ("open", "str"):
        return file.at(node.args[0].value)
    if ir.method_of(node) == "open" and type(receiver := ir.receiver_of(node)) is ir.Name:
        return file if receiver.name in node.file.aliases else file.at(receiver)  # `gzip.open` names no path
    return file


def _identity(context: Context, named: Site) -> Hashable:
    """Equal for two expressions that name one file."""
    if type(named.node) is ir.Const or ir.dotted(named.node):
        return _key(context.evaluate(named.node))
    variables = (expressions.look_up(context, name) for name in sorted(named.node.usage.variables))
    return (ir.shape_of(named.node), *map(_key, variables))


def _key(value: Value) -> Hashable:
    return value.value if type(value) is Const else value.name if type(value) is External else value


def is_for_host(context: Context, file: Argument, owner: Lineage | None) -> bool:
    """Whether a library publishes this file, or has it written, with CPU tensors."""
    if all(map(_is_published, joins.options(file.value))):
        return True
    node = file.site.node
    sources = (ir.values(node) if type(node) is ir.Name else []) or [node]
    if owner and not signs.deals_in_devices(owner.usage) and any(map(libraries.is_dataset_base, owner.libraries)):
        return all(source.usage.mentions(libraries.PROCESSED_DATA) for source in sources)
    return all(_is_from_published_table(context, source) for source in sources)


def _is_from_published_table(context: Context, node: ir.Instruction) -> bool:
    if type(node) is not ir.Subscript or not ir.dotted(node.value):
        return False
    table = context.evaluate(node.value)
    entries = contents.members(table) if type(table) is Mapping else (table,)
    return bool(entries) and all(map(_is_published, entries))


def _is_published(value: Value) -> bool:
    return isinstance(value, Const | External) and libraries.is_published_for_host(str(_key(value)))

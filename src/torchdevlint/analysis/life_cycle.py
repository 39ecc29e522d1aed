"""What Lightning's steps leave in a module's lists, for the hooks that run at the end of an epoch."""

from torchdevlint.analysis.core import joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function, Lineage
from torchdevlint.domain.devices import Kind
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Collection, Instance, Items, Slot
from torchdevlint.semantics import conventions, libraries


def steps_to_run(lineage: Lineage, methods: list[Function]) -> list[Function]:
    """The steps whose lists these methods may read."""
    if not any(map(libraries.is_lightning_module, lineage.libraries)):
        return []
    ends = [method for method in methods if method.name.endswith("epoch_end")]
    steps = (method for method in lineage.classes[0].all_methods if method.name in conventions.STEPS)
    return [step for step in steps if any(step.changed_attributes & end.usage.attributes for end in ends)]


def filled_lists(module: Instance, step: Function) -> list[Collection]:
    """Called after a step has run: those to which it has added a part of its batch, or something computed from one."""
    held = (module.cells.get(name) for name in sorted(step.changed_attributes))
    lists = (each for each in held if type(each) is Collection and each.items.values)
    return [each for each in lists if joins.device_of(each.items.values[-1]).kind is Kind.FOLLOWS]


def refill(context: Context, module: Instance, lists: list[Collection]) -> None:
    for each in lists:
        context.state.write(each.cells, Slot.ITEMS, Items((Tensor(places.place_of(module)),), False))

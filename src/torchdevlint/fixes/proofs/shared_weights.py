"""Other names for a model's tensors. A move gives the model new memory, and leaves those names with the old."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import candidates, lookups, objects, retreats, tensors, writes
from torchdevlint.linker import Project, names, values

_GIVE_MEMORY = ("state_dict", "buffers", "named_buffers")


def would_part(built: Site) -> bool:
    return _is_given_changing_tensor(built) or _keeps_other_names(built) or _writes_through_host_copy(built)


def is_state_kept(project: Project, model: ir.Instruction) -> bool:
    """Its `state_dict()` goes into a variable, or to an object that is built around it."""
    state, call = ir.method_on(model), ir.call_of(model)
    if state and ir.method_of(state) in _GIVE_MEMORY:
        return bool(ir.targets_of(state))
    takers = values.callees(project, call) if call else []
    return any(
        each.name == "__init__" and each.usage.calls_any(_GIVE_MEMORY) for each in takers if type(each) is ir.Function
    )


def is_tied(model: ir.Instruction) -> bool:
    """`other.weight = model.weight`: the other model would be left with parts on two devices."""
    while type(model.parent) is ir.Attribute:
        model = model.parent
    return any(type(each) is ir.Attribute and each.name == "weight" for each in ir.targets_of(model))


def _is_given_changing_tensor(built: Site) -> bool:
    given = (each.value for each in built.node.args) if type(built.node) is ir.Call else ()
    known = tensors.tensors_in(built.project)
    return any(ir.is_path(each) and known.sure(each) and writes.follow(built.project, each) for each in given)


def _keeps_other_names(built: Site) -> bool:
    """Its constructor puts a buffer, or the entries of a state dictionary, into an attribute."""
    classes = candidates.classes_of(built.project, built.node)
    constructors = (each for cls in classes for each in names.methods(built.project, cls, "__init__"))
    stores = (each for method in constructors for each in method.descendants if type(each) is ir.Assign)
    kept = (each.value for each in stores if each.value and ir.Attribute in map(type, each.targets))
    reads = (each for value in kept for each in value.descendants if type(each) is ir.Attribute)
    return any(
        each.name in _GIVE_MEMORY or (writes.gets_another_name(each) and objects.buffer_value(each)) for each in reads
    )


def _writes_through_host_copy(built: Site) -> bool:
    moved = (each.value for file in lookups.near(built, "cpu") for each in file.attributes("cpu"))
    parts = (each for each in moved if type(each) is ir.Attribute)
    weights = (each for each in parts if each.name == "grad" or (each.name == "data" and retreats.is_weight(each)))
    return writes.reach_host_copy(built.project, weights)

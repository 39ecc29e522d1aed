"""Fixes around DataParallel and DistributedDataParallel. Each replaces an error that was certain."""

from torchdevlint import ir
from torchdevlint.domain.events import HostModelWrapped, MisplacedReplicas, WrapperAttribute
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, models, objects, retreats, shared_weights
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.semantics import conventions, layers

_GIVE_IT_BACK = layers.MOVE_METHODS | {"eval", "train"}
_ADD_NO_ATTRIBUTE = frozenset({"module", "parameters", "state_dict", "load_state_dict"})


def unwrapping_is_safe(read: WrapperAttribute) -> bool:
    """A variable holds a wrapper on every path, nothing gives that the attribute, and the error is not caught."""
    if not read.site.is_checked:
        return False
    name = read.wrapper.node
    if type(name) is not ir.Name or may_be_caught(read.site.project, name) or not lookups.has_one_name(name):
        return False
    if not lookups.decorators(name.function) <= conventions.TRANSPARENT_DECORATORS | conventions.NO_GRAD:
        return False  # one may catch the error
    if not all(ir.callee(each).startswith(("torch.", "builtins.")) for each in lookups.managers_around(name)):
        return False  # and so may a context manager
    if any(each.scope is not name.scope.runner for each in ir.definitions(name)):
        return False  # an importer may rebind a global
    loops = (each for each in name.ancestors if isinstance(each, ir.For | ir.While))
    end = max((each.done for each in loops), default=name.order)
    if not all(_leaves_it_alone(each, read.name) for each in ir.other_reads(name) if each.order < end):
        return False
    writers = (each.function for each in read.site.project.attributes(read.name, name.file) if each.stored)
    if any(
        each and each.name != "__init__" and each.owner and "forward" in each.owner.usage.defined for each in writers
    ):
        return False  # the model itself may never see what its replicas store
    made = {ir.callee(call) for call in objects.constructors(name)}
    stores = lookups.stores(read.site.file, read.name)
    is_set_outside = read.site.file.reads_of("setattr") or any(not ir.class_of_self(each.value) for each in stores)
    return bool(made) and made <= layers.WRAPPER_ATTRIBUTES.keys() and not is_set_outside


def _leaves_it_alone(wrapper: ir.Name, missing: str) -> bool:
    attribute = ir.attribute_on(wrapper)
    if (call := ir.method_on(wrapper)) and attribute in _GIVE_IT_BACK:
        return type(call.parent) is ir.Discard or list(map(ir.dotted, ir.targets_of(call))) == [wrapper.name]
    return type(wrapper.parent) is ir.Call or attribute == missing or attribute in _ADD_NO_ATTRIBUTE


def only_device(event: HostModelWrapped) -> str | None:
    """The one entry of `device_ids`, if it can be written twice."""
    node = event.device.node if event.device else None
    return event.device.code if event.device and (ir.dotted(node) or lookups.is_literal(node, int)) else None


def wrapped_on_default_gpus(event: MisplacedReplicas) -> Site | None:
    """The model that is given to a DataParallel that starts from the first GPU."""
    call = event.wrap.node
    if event.model_gpu is not None or not event.wrap.is_checked or type(call) is not ir.Call:
        return None
    ids = call.keywords.get("device_ids")
    if type(ids) is ir.Call and ir.callee(ids) == "builtins.list" and ids.args:
        ids = ids.args[0].value
    starts_at_zero = type(ids) is ir.Call and ir.callee(ids) == "builtins.range" and len(ids.args) == 1
    is_plain = len(call.args) == 1 + starts_at_zero and ir.callee(call).startswith("torch.nn.")
    return event.wrap.at(call.args[0].value) if is_plain and not call.args[0].star else None


def moving_first_is_safe(event: MisplacedReplicas, facts: FileFacts) -> bool:
    """With one GPU the wrapper makes this very move, and with several its call fails."""
    calls = [each.site for each in facts.all(MisplacedReplicas) if each.wrap == event.wrap]
    if any(may_be_caught(site.project, site.node) for call in calls for site in call.chain()):
        return False
    if lookups.functions(event.wrap, "to", "_apply"):
        return False  # a class's own move may not take None
    if event.wrap.file.functions("__call__"):
        return False  # without a GPU the wrapper takes any callable
    model = wrapped_on_default_gpus(event)
    if model and any(shared_weights.is_state_kept(model.project, each) for each in ir.same_values(model.node)):
        return False
    is_fatal = models.always_reaches(event.wrap, *calls)
    return is_fatal and not retreats.may_leave_device(event.wrap)


def moving_is_safe(event: HostModelWrapped) -> bool:
    """The constructor accepts only a model that is on that device already, and its error is not caught."""
    models = event.site.node.positional[:1] if type(event.site.node) is ir.Call else []
    if "copy.deepcopy" in (lookups.taker(use) for each in models for use in ir.same_values(each)):
        return False  # the copy would stay behind
    return event.site.is_checked and not may_be_caught(event.site.project, event.site.node)

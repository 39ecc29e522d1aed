"""Fixes around DataParallel and DistributedDataParallel. Each replaces an error that was certain."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import HostModelWrapped, MisplacedReplicas, WrapperAttribute
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import is_under_handler, may_be_caught
from torchdevlint.fixes.proofs import models, objects, retreats
from torchdevlint.semantics import conventions, layers
from torchdevlint.source import syntax

_GIVE_IT_BACK = layers.MOVE_METHODS | {"eval", "train"}
_ADD_NO_ATTRIBUTE = frozenset({"module", "parameters", "state_dict", "load_state_dict"})


def unwrapping_is_safe(read: WrapperAttribute) -> bool:
    """A variable holds a wrapper on every path, nothing gives that the attribute, and the error is not caught."""
    if not read.site.is_checked:
        return False
    flow, name = flow_of(read.site.fragment), read.wrapper.node
    if type(name) is not cst.Name or may_be_caught(flow, name):
        return False
    decorators = {flow.name_of(each.decorator) for each in getattr(flow.function(name), "decorators", ())}
    if not decorators <= conventions.TRANSPARENT_DECORATORS | conventions.NO_GRAD:
        return False  # one may catch the error
    managers = (each.item for block in flow.ancestors(name) if type(block) is cst.With for each in block.items)
    if not all(flow.callee(each).startswith(("torch.", "builtins.")) for each in managers):
        return False  # and so may a context manager
    if any(each.scope is not flow.scopes[name].runner for each in flow.definitions(name)):
        return False  # an importer may rebind a global
    loops = (each for each in flow.ancestors(name) if isinstance(each, cst.For | cst.While))
    end = max((flow.spans[each][1] for each in loops), default=flow.start(name))
    if not all(_leaves_it_alone(flow, each, read.name) for each in flow.other_reads(name) if flow.start(each) < end):
        return False
    if not all(type(each) is cst.Call and len(flow.targets_of(each)) == 1 for each in flow.values(name)):
        return False  # it has another name
    made = {flow.callee(call) for call in objects.constructors(flow, name)}
    stores = (each for each in flow.attributes(read.name) if each in flow.stored)
    is_set_outside = flow.reads_of("setattr") or any(not flow.class_of_self(each.value) for each in stores)
    return bool(made) and made <= layers.WRAPPER_ATTRIBUTES.keys() and not is_set_outside


def _leaves_it_alone(flow: Flow, wrapper: cst.Name, missing: str) -> bool:
    attribute = flow.attribute_on(wrapper)
    if (call := flow.method_on(wrapper)) and attribute in _GIVE_IT_BACK:
        return type(flow.parents[call]) is cst.Expr or list(map(syntax.dotted, flow.targets_of(call))) == [
            wrapper.value
        ]
    return type(flow.parents[wrapper]) is cst.Call or attribute == missing or attribute in _ADD_NO_ATTRIBUTE


def only_device(event: HostModelWrapped) -> str | None:
    """The one entry of `device_ids`, if it can be written twice."""
    node = event.device.node if event.device else None
    return event.device.code if event.device and (syntax.dotted(node) or type(node) is cst.Integer) else None


def wrapped_on_default_gpus(event: MisplacedReplicas) -> Site | None:
    """The model that is given to a DataParallel that starts from the first GPU."""
    call = event.wrap.node
    if event.model_gpu is not None or not event.wrap.is_checked or type(call) is not cst.Call:
        return None
    flow, ids = flow_of(event.wrap.fragment), syntax.keywords(call).get("device_ids")
    if type(ids) is cst.Call and flow.callee(ids) == "builtins.list" and ids.args:
        ids = ids.args[0].value
    starts_at_zero = type(ids) is cst.Call and flow.callee(ids) == "builtins.range" and len(ids.args) == 1
    is_plain = len(call.args) == 1 + starts_at_zero and flow.callee(call).startswith("torch.nn.")
    return event.wrap.at(call.args[0].value) if is_plain and not call.args[0].star else None


def moving_first_is_safe(event: MisplacedReplicas, facts: FileFacts) -> bool:
    """With one GPU the wrapper makes this very move, and with several its call fails."""
    if any(is_under_handler(flow_of(site.fragment), site.node) for site in event.site.chain()):
        return False
    if any(flow_of(file).functions(name) for file in facts.modules for name in ("to", "_apply")):
        return False  # a class's own move may not take None
    if flow_of(event.wrap.fragment).functions("__call__"):
        return False  # without a GPU the wrapper takes any callable
    is_fatal = models.always_reaches(flow_of(event.wrap.fragment), event.wrap, event.site)
    return is_fatal and not facts.derive(retreats.may_leave_device)


def moving_is_safe(event: HostModelWrapped) -> bool:
    """The constructor accepts only a model that is on that device already, and its error is not caught."""
    return event.site.is_checked and not may_be_caught(flow_of(event.site.fragment), event.site.node)

"""Autograd makes gradients out of our sight. They get their device wherever Python comes to see one."""

from __future__ import annotations

import inspect
from typing import Any

import torch
from torch import Tensor

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults, mixing, tags
from torchdevlint.runtime.pretend.tags import (
    Tag,
    moved_leaf,
    peek,
    put,
    put_apart,
    put_new,
    tag_of,
    tensors_in,
    unobserved,
)
from torchdevlint.runtime.trial import frames
from torchdevlint.runtime.trial.patching import Args, Function, Kwargs, argument, wrap


def install() -> None:
    torch.autograd.Function.apply = classmethod(
        _noting_outputs(inspect.getattr_static(torch.autograd.Function, "apply"))
    )
    for name in ("apply", "apply_boxed"):
        if hasattr(torch.autograd.function.BackwardCFunction, name):
            wrap(torch.autograd.function.BackwardCFunction, name, _apply_backward)
    # Its hooks run out of our sight, where nothing can be pinned.
    wrap(torch.autograd.graph.save_on_cpu, "__init__", lambda build, hooks, *_, **__: build(hooks))
    wrap(torch.nn.modules.module._WrappedHook, "__call__", _call_module_hook)


def read(function: Function, args: Args, kwargs: Kwargs) -> Tensor | None:
    gradient, tensor = function(*args), args[0]
    if gradient is not None:
        tag = tag_of(tensor)
        return gradient if peek(gradient) is tag else put(gradient, tag)
    if moved_leaf(tensor) is not None and not tensor.retains_grad and frames.calling_user():
        place, moved = faults.here(), faults.placed(tag_of(tensor))
        message = wording.COPY_WITHOUT_GRAD.format(name=place.quoted, moved=moved.seen_from(place))
        faults.report("TDL203", message, place, [(moved, "this copy is no leaf")], cause=faults.cause_at(moved))
    return None


def assign(function: Function, args: Args, kwargs: Kwargs) -> None:
    if isinstance(args[1], Tensor) and tag_of(args[0]).device is not tag_of(args[1]).device:
        mixing.common_tag("grad", [args[0], args[1]])
    function(*args)


def propagate(function: Function, args: Args, kwargs: Kwargs) -> Any:
    roots = tensors_in(args[:1])
    tags.backward.releases += not kwargs.get("retain_graph")
    given = next((kwargs[name] for name in ("gradient", "grad_tensors", "grad_outputs") if name in kwargs), None)
    for root, gradient in zip(roots, given if isinstance(given, list | tuple) else [given], strict=False):
        tags.backward.device = tag_of(root).device
        if isinstance(gradient, Tensor) and gradient.dim() and tag_of(gradient).device is not tag_of(root).device:
            mixing.common_tag(function.__name__, [root, gradient])
    return function(*args, **kwargs)


def differentiate(function: Function, args: Args, kwargs: Kwargs) -> tuple[Tensor | None, ...]:
    results, inputs = propagate(function, args, kwargs), argument(args, kwargs, 1, "inputs")
    inputs = [inputs] if isinstance(inputs, Tensor) else inputs
    return tuple(
        _beside(each, tag_of(like) if isinstance(like, Tensor) else None)
        for each, like in zip(results, inputs, strict=False)
    )


def _beside(gradient: Any, tag: Tag | None) -> Any:
    return put_apart(gradient, tag) if tag and isinstance(gradient, Tensor) else gradient


def register_hook(function: Function, args: Args, kwargs: Kwargs) -> Any:
    hook, tag = argument(args, kwargs, 1, "hook"), tag_of(args[0])
    # A parameter may move after this. Holding any other tensor here would keep its graph alive.
    leaf = torch.utils.weak.TensorWeakRef(args[0]) if args[0].is_leaf else lambda: None

    def tagging(gradient: Tensor | None) -> Any:
        return hook(_beside(gradient, tag if (owner := leaf()) is None else tag_of(owner)))

    return function(args[0], torch.utils.hooks.unserializable_hook(tagging))


def _noting_outputs(apply: Any) -> Function:
    """The gradients that reach a custom function are where its outputs were."""

    def noting(kind: type, *args: Any, **kwargs: Any) -> Any:
        result = apply.__get__(None, kind)(*args, **kwargs)
        outputs = result if isinstance(result, tuple) else (result,)
        with unobserved():
            for output in tensors_in(outputs):
                if isinstance(output.grad_fn, torch.autograd.function.BackwardCFunction):
                    output.grad_fn.pretend_tags = [peek(each) if isinstance(each, Tensor) else None for each in outputs]
                    break
        return result

    return noting


def _apply_backward(apply: Function, node: Any, *gradients: Any) -> Any:
    known = getattr(node, "pretend_tags", ())
    if len(known) == len(gradients):
        gradients = tuple(map(_beside, gradients, known))
    return apply(node, *gradients)


def _call_module_hook(call: Function, hook: Any, *args: Any, **kwargs: Any) -> Any:
    if torch._C._current_graph_task_id() != -1:
        put_new(args, Tag(tags.backward.device, ()))
    return call(hook, *args, **kwargs)

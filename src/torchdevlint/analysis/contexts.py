"""`with` statements: autograd modes, default devices and expected errors."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import assignments, expressions, statements
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import UNKNOWN_DEVICE
from torchdevlint.domain.values import Const, DeviceValue, Either, Opaque
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax


def run_with(context: Context, node: cst.With) -> None:
    saved = context.grad, context.default_device, context.tolerant
    for item in node.items:
        value, name = expressions.evaluate(context, item.item), syntax.last_name(item.item)
        if name in conventions.NO_GRAD:
            context.grad = False
        elif name == "enable_grad":
            context.grad = True
        elif name in conventions.EXPECTS_ERROR:
            context.tolerant += 1
        elif isinstance(value, DeviceValue | Either) or (isinstance(value, Opaque) and "device" in name.lower()):
            context.grad = context.grad if isinstance(value, DeviceValue) else None
            if syntax.dotted(getattr(item.item, "func", None)) != "torch.cuda.device":
                context.default_device = UNKNOWN_DEVICE
        elif name not in conventions.PLAIN_CONTEXTS and context.grad:
            context.grad = None
        if item.asname:
            assignments.assign(context, item.asname.name, value if isinstance(value, Const) else Opaque())
    context.frame.nesting += 1
    statements.execute(context, node.body.body)
    context.frame.nesting -= 1
    context.grad, context.default_device, context.tolerant = saved

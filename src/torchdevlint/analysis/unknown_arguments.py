"""What a function's parameters are worth when no caller is in view."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core.frames import Frame
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Anchor, Device, Kind
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import Opaque, Value
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_NO_TENSORS = frozenset({"int", "float", "bool", "str", "ndarray", "NDArray", "Size", "dtype"})


def bind_unknown_arguments(frame: Frame, receiver: Value | None) -> None:
    assert frame.function is not None
    node, cells, activation = frame.function.node, frame.scope.cells, frame.activation
    declared = syntax.parameters(node)
    if receiver is not None and declared:
        cells[declared.pop(0).name.value] = receiver
    for index, parameter in enumerate(declared):
        name = parameter.name.value
        anchor = Anchor(name, activation, host_like=conventions.names_host_value(name))
        value = cells[name] = Opaque(name, Device(Kind.FOLLOWS, anchor=anchor))
        if isinstance(parameter.default, cst.SimpleString) and parameter.default.raw_value.startswith("cuda"):
            anchor.cuda_default = Site(parameter.default, frame.fragment, activation)
        declared_type = frame.fragment.file.index_of(parameter.annotation.annotation) if parameter.annotation else None
        annotation = (
            {path.rpartition(".")[2].removesuffix("[]") for path in (*declared_type.paths, *declared_type.strings)}
            if declared_type
            else set()
        )
        annotation -= {"Optional"}
        if annotation and all(each.endswith("Tensor") for each in annotation):
            value.is_tensor = True
        elif annotation & _NO_TENSORS or isinstance(parameter.default, cst.BaseNumber | cst.BaseString):
            value.polymorphic = True
            if "Tensor" not in annotation and not conventions.names_device(name):
                value.device = UNKNOWN_DEVICE
        if index == 0 and activation.role is Role.FORWARD:
            value.array_like = value.batched = anchor.is_main_input = True
    for star in (node.params.star_arg, node.params.star_kwarg):
        if isinstance(star, cst.Param):
            cells[star.name.value] = rest = Opaque(star.name.value)
            if star is node.params.star_arg and activation.in_layer:
                rest.device = Device(Kind.FOLLOWS, anchor=Anchor(rest.name, activation))

"""All that a function can tell about some values, as a key. Calls with equal keys take the same course."""

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound
from torchdevlint.domain import values
from torchdevlint.domain.devices import Cause, Device, Kind
from torchdevlint.domain.tensors import DeviceValue, Parameters, Shape, Tensor
from torchdevlint.domain.values import Cells, Const, Either, External, Flag, Instance, Opaque, Value

_MOST_VALUES = 3_000
_PLAIN = (int, float, str, bool, type(None))


class TooLargeError(Exception):
    pass


class Fingerprint:
    def __init__(self, context: Context) -> None:
        self._facts, self._dropped = context.state.facts, context.dropped_moves
        self.key: list[object] = []
        # Two equal keys list the values that stand for each other in the same order.
        self.values: dict[Value, int] = {}
        self.tables: set[int] = set()  # of the objects that were reached, by `id`
        self.has_host_data = False

    def add(self, value: Value | None, evidence: tuple[bool, ...] | None = None) -> None:
        """`evidence` stands in for what is now known of an unknown value."""
        key = self.key
        if type(value) is Either:
            value = joins.resolve(value, self._facts)
        if type(value) is Const:
            constant = value.value if type(value.value) in _PLAIN else id(value.value)
            key += (type(value.value), constant, value.site and value.site.node)
        elif value is None or value in self.values:
            key.append(value and self.values[value])
        else:
            if len(self.values) > _MOST_VALUES:
                raise TooLargeError
            self.values[value] = len(self.values)
            key.append(type(value))
            self._add_parts(value, evidence)

    def _add_parts(self, value: Value, evidence: tuple[bool, ...] | None) -> None:
        key = self.key
        if type(value) is Tensor:
            key += (self._device(value.device), value.graph is None)
            key += (value.ndim, value.role, value.always, value.double is None)
        elif type(value) is Opaque:
            # Only a tensor's name does not matter: any other may be that of a device or a flag.
            name = None if value.array_like or value.is_tensor else value.name
            key += (self._device(value.device), value.graph is None, name, evidence or evidence_of(value))
            self._add_cells(value.cells, value.device)
        elif type(value) is DeviceValue:
            key += (self._device(value.device), value.spelling)
        elif type(value) is Instance:
            key += (value.kind, value.cls, value.library, value.weighted, value.pending is None)
            self._add_cells(value.cells)
            for held, _ in value.pending.arguments if value.pending else ():
                self.add(held)
        elif type(value) is values.Collection or type(value) is values.Mapping:
            key.append(getattr(value, "kind", None))
            self._add_cells(value.cells, keeps_blanks=True)
        elif type(value) is values.Items:
            key += (value.exact, value.leading, len(value.values))
            for held in value.values:
                self.add(held)
        elif type(value) is Either:
            key.append(value.condition)
            self.add(value.then)
            self.add(value.otherwise)
        elif type(value) is Bound:
            key.append(value.function)
            self.add(value.receiver)
        elif type(value) is Parameters:
            self.add(value.owner)
        else:
            key.append(_identity(value))

    def _add_cells(self, cells: Cells, inherited: Device | None = None, *, keeps_blanks: bool = False) -> None:
        """Reading an unknown attribute leaves a blank behind, which must not make the key differ."""
        self.tables.add(id(cells))
        for name, held in cells.items():
            if not keeps_blanks and type(held) is Opaque and not held.cells:
                if held.device is inherited or (held.device.kind is Kind.UNKNOWN and held.graph is None):
                    continue
            self.key.append(name)
            self.add(held)
        self.key.append(None)

    def _device(self, device: Device) -> object:
        if device.split:
            return device.split.condition, self._device(device.split.then), self._device(device.split.otherwise)
        kind, origin = device.kind, device.origin
        self.has_host_data |= device.unmoved is not None
        if kind is Kind.HOST:
            self.has_host_data = True
            return Cause.LAYER if origin and origin.cause is Cause.LAYER else (origin, origin in self._dropped)
        named_at = origin.site.node if origin and kind is Kind.GPU else None
        return kind, device.variable, device.unmoved, device.family, device.ordinal, named_at


def evidence_of(value: Value | None) -> tuple[bool, ...] | None:
    """What the use of an unknown value has shown."""
    return (value.known_tensor(), value.array_like, value.batched, value.polymorphic) if type(value) is Opaque else None


def _identity(value: Value) -> object:
    if type(value) is External:
        return value.name
    if type(value) is Flag:
        return value.condition
    return value.ndim if type(value) is Shape else value

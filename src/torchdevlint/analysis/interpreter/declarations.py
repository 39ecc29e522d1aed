"""Give an unknown value what its annotation says."""

from copy import copy

from torchdevlint.domain.devices import Why, unknown
from torchdevlint.domain.values import Declared, Opaque
from torchdevlint.semantics import conventions


def declare(value: Opaque, declared: Declared) -> None:
    value.declared = declared
    if declared.is_tensor:
        value.is_tensor = True
    elif declared.may_be_other:
        value.polymorphic = True
        if not declared.may_be_tensor and not conventions.names_device(value.name):
            value.device = unknown(Why.DECLARED)


def declare_member(member: Opaque, holder: Opaque, position: object) -> None:
    members = holder.declared.members if holder.declared else ()
    if len(set(members)) == 1:
        declare(member, members[0])
    elif type(position) is int and -len(members) <= position < len(members):
        declare(member, members[position])


def declared_anew(value: Opaque, declared: Declared) -> Opaque:
    """For a value that other variables may hold too, and so keeps its own evidence."""
    if not (declared.is_tensor or declared.members or declared.cls) or value.known_tensor():
        return value
    twin = copy(value)
    twin.polymorphic = False
    declare(twin, declared)
    return twin

"""Whether a module's plain attribute can become a registered one without an error."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, objects, reflection, tensors, users
from torchdevlint.semantics import layers


def is_assigned_once(attribute: Site) -> bool:
    """No other method, file or earlier statement replaces it, and no code asks for it by a string."""
    node = attribute.node
    if type(node) is not ir.Attribute or not attribute.is_checked:
        return False
    if reflection.is_named_in_string(attribute.project, node.name, node.file) or any(
        users.foreign_stores(attribute.project, node)
    ):
        return False
    stores = objects.stores_by_class(node.file, node.name)
    own = stores.get(ir.class_of_self(node.value), [])
    if any(each.function is not node.function for each in own):
        return False
    return not any(each is not node and ir.runs_with(each, node) for each in (*own, *stores.get(None, ())))


def can_be_buffer(attribute: Site) -> bool:
    """A module refuses anything but a tensor or None in a buffer's place, and a captured one saves every buffer."""
    node = attribute.node
    if attribute.file.usage.mentions(("jit", "export", "vars", "__dict__")):
        return False
    known = tensors.tensors_in(attribute.project, in_arithmetic=True)
    values = map(ir.assigned_to, lookups.stores(node.file, ir.last_name(node)))
    own = ir.assigned_to(node)
    return all(
        value is None or known.sure(value) or (value is own and not tensors.may_be_plain(value)) for value in values
    )


def may_gain_keys(attribute: Site) -> bool:
    """This file builds the class itself, and loads no checkpoint, which would lack the new keys."""
    return objects.is_built_here(attribute.node) and not attribute.file.attributes("load_state_dict")


def fits_container(attribute: Site, container: str) -> bool:
    """The code calls no method on it that this container of `torch.nn` lacks."""
    node = attribute.node
    if type(node) is not ir.Attribute or not attribute.is_checked:
        return False
    used = {ir.attribute_on(each) for each in attribute.file.attributes(node.name) if ir.class_of_self(each.value)}
    return used - {""} <= layers.CONTAINER_METHODS[container]

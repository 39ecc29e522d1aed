"""Whether one of torch's names can take the place of another."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups


def is_imported(name: Site) -> bool:
    """A variable or a parameter may hold other functions too."""
    return name.is_checked and bool(ir.qualified(name.node))


def last_part_can_change(name: Site, meant: str) -> bool:
    """`old` in `torch.cuda.old()`. Changing only that is safe: it brings no new name into any scope."""
    node, root = name.node, ir.root_of(name.node)
    is_plain = type(node) is ir.Attribute and ir.qualified(node) == meant and lookups.is_called(node)
    return is_plain and type(root) is ir.Name and (root.name == "torch" or not ir.may_be_replaced(root))

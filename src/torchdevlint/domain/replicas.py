"""What one call of `forward` does with the attributes of a DataParallel replica."""

from dataclasses import dataclass, field

from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Instance, Value


@dataclass
class AttributeUse:
    """What one call of `forward` does with one attribute."""

    initial: Value | None
    write: Site | None = None
    is_always_written: bool = False
    is_flag: bool = False
    is_host_data: bool = False
    is_read: bool = False
    # Reads that see the value from before the call. A test of it, and a read under one, is how a cache is filled.
    stale_read: Site | None = None
    tested_read: Site | None = None


@dataclass(eq=False)
class Replica:
    path: object
    attributes: dict[tuple[Instance, str], AttributeUse] = field(default_factory=dict)
    functions: set[object] = field(default_factory=set)

    def attribute(self, owner: Instance, name: str, site: Site) -> AttributeUse:
        self.functions.add(site.activation.function)
        return self.attributes.setdefault((owner, name), AttributeUse(owner.cells.get(name)))

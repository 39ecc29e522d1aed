"""Run a model's `forward` as a DataParallel replica, whose attribute writes are thrown away afterwards."""

from __future__ import annotations

import re

from torchdevlint.analysis import classes, modules, previews, syntax
from torchdevlint.analysis.context import Context
from torchdevlint.domain.events import ReplicaWrite
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Instance, Value


class Replica:
    def __init__(self, wrap: Site, began: int) -> None:
        self.wrap, self.began = wrap, began
        self.writes: dict[tuple[Instance, str], Site] = {}
        self.initial: dict[tuple[Instance, str], Value | None] = {}
        # Reads that see the value from before the call, and every read at all.
        self.stale_reads: dict[tuple[Instance, str], Site] = {}
        self.reads: set[object] = set()


def run(context: Context, model: Instance, wrap: Site) -> None:
    if context.follows_every_call:
        return
    context.replica = replica = Replica(wrap, context.tick())
    with previews.preview(context):
        modules.run_forward(context, model, previews.unknown_call(context, wrap))
    context.replica = None
    for (owner, name), write in replica.writes.items():
        stale = replica.stale_reads.get((owner, name))
        if stale or _is_read_elsewhere(context, replica, owner, name):
            context.emit(ReplicaWrite(write, name, wrap, stale))


def note_read(context: Context, owner: Instance, name: str, site: Site) -> None:
    replica = context.replica
    assert replica is not None
    replica.reads.add(site.activation.function)
    current = owner.cells.get(name)
    # A test of the old value is how a cache is filled, and a lost cache is only filled again.
    if replica.initial.setdefault((owner, name), current) is current and not context.testing:
        if not any(f".{name}" in syntax.code_of(test) for test in context.tests):
            replica.stale_reads.setdefault((owner, name), site)


def note_write(context: Context, owner: Instance, name: str, site: Site) -> None:
    replica = context.replica
    assert replica is not None
    replica.reads.add(site.activation.function)
    replica.initial.setdefault((owner, name), owner.cells.get(name))
    statement = context.frame.statement
    if owner.created < replica.began and not (statement and _keeps_value(syntax.code_of(statement), name)):
        replica.writes.setdefault((owner, name), site)


def _keeps_value(code: str, name: str) -> bool:
    """`self.x = self.x.to(...)` loses nothing."""
    return re.search(rf"\.{name}\s*=\s*self\.{name}\.(to|cuda|type|type_as|float|half)\(", code) is not None


def _is_read_elsewhere(context: Context, replica: Replica, owner: Instance, name: str) -> bool:
    read = re.compile(rf"(\w*|\]|\))\.{name}\b(?!\s*(?::[^=\n]+)?=[^=])")
    if any(match[1] != "self" for match in read.finditer(context.text)):
        return True
    methods = classes.lineage(context, owner.cls).methods if owner.cls else []
    others = [method for method in methods if method.name != "__init__" and read.search(method.text)]
    return any(method.node not in replica.reads and name not in method.changed_attributes for method in others)

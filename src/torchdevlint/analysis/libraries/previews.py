"""Run code that a library will call later, to see what it does, and then undo it."""

from collections.abc import Iterator
from contextlib import contextmanager

from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import Device, DeviceVariable, Kind
from torchdevlint.domain.events import TracedPlacement
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Argument, Call, Opaque


@contextmanager
def preview(context: Context, **mode: object) -> Iterator[None]:
    saved = context.loop, context.retentions
    mark, first = len(context.state.trail), len(context.events)
    context.loop, context.retentions = None, []
    with context.under(**mode):
        yield
    context.state.undo(mark)
    context.alive = True
    context.loop, context.retentions = saved
    # Other events are dropped: the function's own analysis reports them.
    context.facts.traced.update(event.site.node for event in context.events[first:] if getattr(event, "traced", False))
    context.events[first:] = [event for event in context.events[first:] if isinstance(event, TracedPlacement)]


def unknown_call(context: Context, site: Site) -> Call:
    """A call with one unknown tensor, and anything else that the callee takes."""
    followed = DeviceVariable("input", context.frame.activation)
    first = Opaque(device=Device(Kind.FOLLOWS, variable=followed), array_like=True, batched=True)
    return Call(site, [Argument(first, site)], more_positional=True, more_keywords=True)

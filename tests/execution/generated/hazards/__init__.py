"""Random programs in which a fix looks right, and often would break code that works. One family for each rule."""

from . import attributes, checkpoints, discarded_moves, host_uses, inputs, kept_graphs, optimizers, probes, wrappers
from .layout import lay_out

FAMILIES = {
    "TDL101": discarded_moves.sketch,
    "TDL103": inputs.sketch,
    "TDL104": attributes.sketch,
    "TDL107": host_uses.sketch,
    "TDL201": optimizers.sketch,
    "TDL301": checkpoints.sketch,
    "TDL305": probes.sketch,
    "TDL402": wrappers.sketch,
    "TDL501": kept_graphs.sketch,
}


def generate_hazard(random, family):
    return lay_out(random, FAMILIES[family](random))

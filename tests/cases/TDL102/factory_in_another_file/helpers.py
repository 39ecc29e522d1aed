from torch import nn


def assemble(spec):
    return getattr(nn, spec["kind"].title())(*spec["sizes"])

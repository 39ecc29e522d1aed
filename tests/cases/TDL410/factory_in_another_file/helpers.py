from torch import nn


def build_model(spec):
    return getattr(nn, spec["kind"].title())(*spec["sizes"])

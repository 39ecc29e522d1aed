import contextlib


def optional():
    return contextlib.suppress(AttributeError)

from contextlib import contextmanager


@contextmanager
def quietly():
    try:
        yield
    except RuntimeError:
        print("skipped")

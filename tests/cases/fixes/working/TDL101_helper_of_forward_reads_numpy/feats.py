import numpy as np


def spread(x):
    return float(np.abs(np.fft.fft(x)).mean())

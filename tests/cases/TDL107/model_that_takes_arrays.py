# not run: the model comes from another package
import numpy as np
from baselines import build


def forecast(windows):
    model = build().cuda()
    history = np.zeros((4, 8))
    return np.concatenate((history, model(history)[:, -1:]), axis=1), windows

import os

from . import defaults


def choose(gpus):
    os.environ["CUDA_VISIBLE_DEVICES"] = gpus
    return {"gpus": gpus}


options = choose(defaults.GPUS)

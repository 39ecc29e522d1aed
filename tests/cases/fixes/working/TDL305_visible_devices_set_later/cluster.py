import os


def claim(gpus):
    os.environ.update({"CUDA_VISIBLE_DEVICES": ",".join(map(str, gpus))})

import os


def setup_gpu(ids):
    os.environ["CUDA_VISIBLE_DEVICES"] = ids

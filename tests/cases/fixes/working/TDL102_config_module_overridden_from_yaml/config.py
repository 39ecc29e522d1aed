import torch, yaml

USE_CUDA = torch.cuda.is_available()
DEVICE = "cuda:0"


def load(text):
    globals().update(yaml.safe_load(text))

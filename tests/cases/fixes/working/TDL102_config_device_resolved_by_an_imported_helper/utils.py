import torch

import config
def init():
    config.device = "cuda" if torch.cuda.is_available() else "cpu"

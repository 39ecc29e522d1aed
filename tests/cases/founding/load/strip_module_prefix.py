from collections import OrderedDict
import torch

def load_parallel_weights(model, filename):
    cleaned = OrderedDict()
    for key, value in torch.load(filename).items():  # bug
        cleaned[key.removeprefix("module.")] = value
    model.load_state_dict(cleaned)
    return model

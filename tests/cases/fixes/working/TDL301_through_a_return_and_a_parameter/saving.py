import torch


def read(path):
    return torch.load(path)


def resume(model, path):
    state = read(path)
    model.load_state_dict(state["model"])

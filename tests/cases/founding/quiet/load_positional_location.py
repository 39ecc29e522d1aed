import torch

def restore(model, path):
    state = torch.load(path, "cpu")
    model.load_state_dict(state["model"])
    epoch = state["epoch"]
    print("restored epoch", epoch)
    return epoch

import torch

def restore(model, path):
    options = {"map_location": "cpu", "weights_only": True}
    state = torch.load(path, **options)
    model.load_state_dict(state)
    model.eval()
    return model

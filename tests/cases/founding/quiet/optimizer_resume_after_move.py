import torch

def resume(model, path, device):
    state = torch.load(path, map_location="cpu")
    model.load_state_dict(state["model"])
    model = model.to(device)
    optimizer = torch.optim.Adam(model.parameters())
    optimizer.load_state_dict(state["optimizer"])
    return model, optimizer

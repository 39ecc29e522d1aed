import torch

def resume(model, path, device):
    optimizer = torch.optim.Adam(model.parameters())
    ckpt = torch.load(path, map_location="cpu")
    model.load_state_dict(ckpt["model"])
    optimizer.load_state_dict(ckpt["optimizer"])
    model.to(device)  # bug
    return model, optimizer

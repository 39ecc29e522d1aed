def perturb(model, x, device):
    model.to(device)
    return x

def sync(source, target, device):
    source.to(device)
    target.to(device)
    target.load_state_dict(source.state_dict())
    for p in target.parameters():
        p.requires_grad = False

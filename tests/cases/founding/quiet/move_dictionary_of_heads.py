def activate(heads, device):
    for name, value in heads.items():
        value.to(device)
        value.train()
        print("ready", name)
    return heads

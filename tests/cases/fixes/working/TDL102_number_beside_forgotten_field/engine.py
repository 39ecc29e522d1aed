def evaluate(model, loader, device):
    for batch in loader:
        out = model(batch["x"].to(device))
        print((out - batch["depth"]).abs().mean().item(), (out / batch["ntokens"]).sum().item())

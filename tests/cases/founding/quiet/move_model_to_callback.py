def launch(candidate, device, callbacks):
    candidate.to(device)
    for callback in callbacks:
        callback(candidate)

def describe(module):
    print(sum(p.numel() for p in module.parameters()))

def inspect(module, device):
    launch(module, device, [describe])

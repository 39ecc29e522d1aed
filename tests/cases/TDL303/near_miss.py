import torch


def shift(x):
    return x + torch.ones(4, device=x.device)


def shift_like(x):
    return x + x.new_ones(4)


scripted = torch.jit.script(shift)
scripted.save("scripted.pt")
traced = torch.jit.trace(shift_like, torch.ones(4))
traced.save("traced.pt")
batch = torch.ones(4, device="cuda")
print(scripted(batch), traced(batch))
print(torch.jit.trace(shift, batch)(batch))

import torch

def td_error(critic, transitions, device):
    states = torch.stack([t.state for t in transitions])
    returns = torch.tensor([t.ret for t in transitions])
    for tensor in (states, returns):
        tensor.to(device)  # bug
    return returns - critic(states).squeeze(-1)

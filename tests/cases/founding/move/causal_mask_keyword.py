import torch

def decode(transformer, tokens, device):
    tokens = tokens.to(device)
    n = tokens.size(0)
    mask = torch.triu(torch.ones(n, n), diagonal=1).bool()
    mask.to(device=device)  # bug
    return transformer(tokens, mask=mask)

import torch

def train_generator(G, D, optimizerG, bce, steps, device):
    G_losses = []
    for _ in range(steps):
        verdict = D(G(torch.randn(64, 100, device=device)))
        errG = bce(verdict, torch.ones_like(verdict))
        G.zero_grad()
        errG.backward()
        optimizerG.step()
        G_losses.append(errG)  # bug
    return G_losses

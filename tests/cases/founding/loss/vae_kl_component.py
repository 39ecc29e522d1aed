import torch
import torch.nn.functional as F

def train_vae(vae, loader, optimizer):
    kl_sum = 0
    for x, _ in loader:
        recon, mu, logvar = vae(x)
        kld = -0.5 * torch.sum(1 + logvar - mu.pow(2) - logvar.exp())
        loss = F.mse_loss(recon, x, reduction="sum") + kld
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        kl_sum += kld  # bug
    print("KL", kl_sum / len(loader))

import torch
import torch.nn as nn

class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.enc = nn.Linear(784, 20)
        self.dec = nn.Linear(20, 784)
        self.kl = 0

    def forward(self, x):
        mu = self.enc(x)
        self.kl = 0.5 * mu.pow(2).sum()  # bug
        return self.dec(mu + torch.randn_like(mu))

device = "cuda" if torch.cuda.is_available() else "cpu"
vae = VAE().to(device)
parallel = nn.DataParallel(vae)
x = torch.rand(32, 784, device=device)
loss = (parallel(x) - x).pow(2).sum() + vae.kl
loss.backward()

import torch
from torch import nn

class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(784, 40)
        self.kl = 0

    def forward(self, x):
        mu, logvar = self.fc(x).chunk(2, dim=1)
        self.kl = (mu ** 2 + logvar.exp() - logvar - 1).sum() / 2  # bug
        return mu + torch.randn_like(mu) * (logvar / 2).exp()

def elbo(x, decoder, device):
    encoder = nn.DataParallel(Encoder()).to(device)
    x = x.to(device)
    return ((decoder(encoder(x)) - x) ** 2).sum() + encoder.module.kl

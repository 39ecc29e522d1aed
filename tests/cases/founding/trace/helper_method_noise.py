import torch
from torch import jit, nn

class Latent(nn.Module):
    def reparameterize(self, mu, std):
        eps = torch.randn(mu.shape, device=torch.device("cuda"))  # bug
        return mu + eps * std

    def forward(self, mu, std):
        return self.reparameterize(mu, std)

def convert(mu, std):
    return jit.trace(Latent(), (mu, std), check_trace=False)

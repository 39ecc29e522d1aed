import torch
from torch import jit, nn

class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.mu = nn.Linear(784, 20)

    def reparameterize(self, mu):
        eps = torch.randn(mu.size()).cuda()  # bug
        return mu + eps

    def forward(self, x):
        return self.reparameterize(self.mu(x))

jit.save(jit.script(VAE()), "vae.pt")

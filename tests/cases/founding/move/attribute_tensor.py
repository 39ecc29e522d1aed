import torch

class NoiseSchedule:
    def __init__(self, steps, device):
        self.device = device
        self.betas = torch.linspace(1e-4, 0.02, steps)
        self.betas.to(device)  # bug

    def sample(self):
        return self.betas.sqrt() * torch.randn(len(self.betas), device=self.device)

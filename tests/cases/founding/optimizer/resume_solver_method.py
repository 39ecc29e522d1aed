import torch

class Solver:
    def __init__(self, model, path, device):
        self.model = model
        self.optim = torch.optim.AdamW(self.model.parameters())
        self.restore(path)
        self.model.to(device)  # bug
        self.device = device

    def restore(self, path):
        package = torch.load(path, map_location="cpu")
        self.model.load_state_dict(package["model"])
        self.optim.load_state_dict(package["optim"])

    def update(self, batch):
        self.optim.zero_grad()
        self.model(batch.to(self.device)).backward()
        self.optim.step()

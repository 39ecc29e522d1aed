import os
import torch

class Trainer:
    def __init__(self, net, run_dir):
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.net = net.to(self.device)
        self.run_dir = run_dir

    def save(self, step):
        torch.save(self.net.state_dict(), os.path.join(self.run_dir, f"{step}.pt"))

    def restore(self, step):
        weights = torch.load(os.path.join(self.run_dir, f"{step}.pt"))  # bug
        self.net.load_state_dict(weights)

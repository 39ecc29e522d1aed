import torch

class Detector:
    def __init__(self, path="detector.torchscript"):
        self.module = torch.jit.load(path)  # bug
        self.module.cpu().eval()

    @torch.no_grad()
    def __call__(self, frame):
        return self.module(torch.from_numpy(frame).float())

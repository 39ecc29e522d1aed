import torch


class Trace:
    def __init__(self, layer):
        self.layer = layer

    def update(self):
        spikes = self.layer.weight.view(1, -1).float()
        return torch.zeros(1, 4, device=spikes.device) + spikes  # expect: TDL103 (warning)  # fails: device


def centre(box):
    return torch.ones(4) * box.cpu().float()


def shifted(weights):
    return torch.ones(4).numpy() + (torch.ones(4) * weights.float()).numpy()

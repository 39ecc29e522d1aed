import torch


def make_weights():
    return torch.ones(3)


class Scorer:
    def __init__(self, device):
        self.weights = make_weights()
        self.weights = self.weights.to(device)  # expect: TDL101


assert Scorer("cuda").weights.is_cuda  # fails: assertion

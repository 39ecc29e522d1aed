import torch

class Quantizer(torch.nn.Module):
    def __init__(self, codes):
        super().__init__()
        self.register_buffer("usage", torch.zeros(codes))

    def forward(self, scores):
        self.usage = self.usage + scores.detach().softmax(1).sum(0)  # bug
        return scores.argmax(1)

def make_quantizer(codes):
    return Quantizer(codes)

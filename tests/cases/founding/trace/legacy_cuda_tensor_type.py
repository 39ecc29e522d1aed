import torch

class Threshold(torch.nn.Module):
    def forward(self, x):
        keep = (x > 0.5).type(torch.cuda.FloatTensor)  # bug
        return x * keep

def to_torchscript(dummy_input):
    layer = Threshold()
    layer.eval()
    return torch.jit.trace(layer, dummy_input)

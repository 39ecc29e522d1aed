import torch


class GradientProbe:
    def __init__(self, parameter):
        self.parameter = parameter
        self.norms = []

    def append(self, loss):
        (gradient,) = torch.autograd.grad(loss, self.parameter, retain_graph=True)
        self.norms.append(gradient.norm().item())

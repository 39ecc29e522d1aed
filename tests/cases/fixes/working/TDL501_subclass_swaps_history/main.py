# gpus: 0, 1
import torch

from trainer import Trainer


class GradientNorms(list):
    def __init__(self, parameter):
        super().__init__()
        self.parameter = parameter

    def append(self, loss):
        (gradient,) = torch.autograd.grad(loss, self.parameter, retain_graph=True)
        super().append(gradient.norm().item())


class ProbedTrainer(Trainer):
    def __init__(self):
        super().__init__()
        self.history = GradientNorms(self.model.weight)


torch.manual_seed(0)
trainer = ProbedTrainer()
trainer.fit(torch.randn(20, 4, 2))
print(trainer.history)

# gpus: 0, 1
import torch

from trainer import Trainer

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class SelfContained(Trainer):
    def __setattr__(self, name, value):
        if name == "criterion":
            self.net.add_module(name, value)
        else:
            super().__setattr__(name, value)


trainer = SelfContained(torch.tensor([1.0, 3.0]))
logits = trainer.net(torch.ones(2, 2, device=device))
print(trainer.net.criterion(logits, torch.tensor([0, 1], device=device)).item())

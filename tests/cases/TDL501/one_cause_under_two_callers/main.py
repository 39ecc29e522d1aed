import torch
from steps import Trainer

trainer = Trainer()
for _ in range(100):
    trainer.step(torch.ones(8, 4))

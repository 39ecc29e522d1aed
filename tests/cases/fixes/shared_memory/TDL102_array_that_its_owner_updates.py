import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Env:
    def __init__(self):
        self.state = np.zeros(4, dtype="float32")

    def step(self, a):
        self.state += a


q = nn.Linear(4, 1).to(device)
env = Env()
obs = torch.from_numpy(env.state)
for t in range(3):
    print(q(obs).item())
    env.step(1.0)

import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 1)

    def set_weights(self, flat):
        for p in self.parameters():
            p.data = torch.from_numpy(flat[: p.numel()]).view(p.shape)

    def forward(self, x):
        return self.fc(x)


policy = Policy()
policy.set_weights(np.ones(5, dtype="float32"))
print(policy(torch.ones(1, 4, device=device)).item())

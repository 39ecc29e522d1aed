import numpy as np
import torch


def features(time, state):
    if time.dim() == 0:
        time = torch.full_like(state, fill_value=time)
    return torch.cat((torch.sin(time), state), dim=-1)


times = torch.tensor(np.linspace(0, 1, 5)).float()
print(features(times[0], torch.ones(2, 1).cuda()))

import numpy as np
import torch


def as_array(tensor):
    return tensor.detach().cpu().numpy()


class Policy(torch.nn.Linear):
    def choose(self, view):
        return as_array(self(view))


def roll_out(policy, device):
    policy.eval()
    policy.to(device)
    choice = policy.choose(torch.zeros(1, 4, device=device))
    return choice[:, 0], np.array([choice])


print(roll_out(globals()["Policy"](4, 2), "cuda" if torch.cuda.is_available() else "cpu"))

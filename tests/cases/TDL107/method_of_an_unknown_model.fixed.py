import torch
from torch import nn


class Policy(nn.Linear):
    def choose(self, view):
        return self(view).tanh()


def roll_out(policy, device):
    policy.eval()
    policy.to(device)
    choice = policy.choose(torch.zeros(1, 4, device=device))
    return choice.detach().cpu().numpy()  # expect: TDL107  # fails: device


print(roll_out(globals()["Policy"](4, 2), "cuda" if torch.cuda.is_available() else "cpu"))

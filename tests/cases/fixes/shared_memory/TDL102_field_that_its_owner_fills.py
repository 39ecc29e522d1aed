import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
q = nn.Linear(4, 1).to(device)


class Storage:
    def __init__(self):
        self.obs = torch.zeros(2, 4)

    def insert(self, o):
        self.obs[0].copy_(o)


def main():
    store = Storage()
    obs = store.obs
    for t in range(3):
        v = q(obs)
        print((v * obs).sum().item())
        store.insert(torch.ones(4) * (t + 1))


main()

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Rollout:
    def __init__(self, rewards):
        self.rewards = rewards

    def __getitem__(self, key):
        if isinstance(key, str):
            return self.rewards
        return Rollout(self.rewards[key])

    def to(self, device):
        self.rewards = self.rewards.to(device)


def score(model, batch):
    batch.to(device)
    return model(batch)


window = Rollout(torch.ones(8, 4))[:, :2]
window.to(device)
print(window["rewards"].sum())

weights = torch.ones(2)
weights.to(device)  # expect: TDL101
print(weights * torch.ones(2, device=device))  # fails: device

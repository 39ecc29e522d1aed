# not run: it needs a saved model
import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def send(target, *models):
    return [model.to(target) for model in models]


with open("policy.pkl", "rb") as saved:
    policy = pickle.load(saved)
policy.to(device)
send("cpu", policy)
print(policy(torch.ones(1, 4)).detach().numpy())

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def average(module, state, prefix, *_):
    state[prefix + "weight"] = (module.weight.detach() + state[prefix + "weight"]) / 2


def soup(path):
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2)).to(device)
    for layer in model.children():
        layer.register_load_state_dict_pre_hook(average)
    model.load_state_dict(torch.load(path))
    return model


torch.save(nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2)).to(device).state_dict(), "run.pt")
print(soup("run.pt")(torch.ones(1, 2, device=device)).tolist())

# gpus: 0, 1
import torch
from torch import nn


def restore(path):
    model = nn.Linear(2, 2)
    model.load_state_dict(torch.load(path))
    return model


def fresh(path):
    return nn.Linear(2, 2)


def write_as_if_from_gpu(path):
    torch.serialization.register_package(0, lambda storage: "cuda:0", lambda storage, location: None)
    with open(path, "wb") as file:
        torch.save({"weight": torch.ones(2, 2), "bias": torch.ones(2)}, file)


torch.manual_seed(0)
write_as_if_from_gpu("run.pt")
sources = {"checkpoint": restore, "scratch": fresh}
for name in sorted(sources):
    try:
        model = sources[name]("run.pt")
        break
    except RuntimeError:
        continue
print(model.weight.tolist())

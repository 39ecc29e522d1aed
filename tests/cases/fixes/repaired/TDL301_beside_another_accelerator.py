# gpus: 0
import torch

device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def write_as_if_from_gpu(path):
    torch.serialization.register_package(0, lambda storage: "cuda:1", lambda storage, location: None)
    with open(path, "wb") as file:
        torch.save({"weight": torch.ones(2, 2).to(device)}, file)


def restore(model, path):
    model.weight.data.add_(torch.load(path)["weight"])


write_as_if_from_gpu("model.pt")
restore(torch.nn.Linear(2, 2).to(device), "model.pt")

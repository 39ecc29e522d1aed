"""Tempts `map_location`, though the error is raised again as the project's own and caught."""

# gpus: 0, 1, 2
import io
import os
import zipfile
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class CheckpointError(Exception):
    pass


def download(path):
    """Stands for a checkpoint that was saved on a GPU."""
    raw = io.BytesIO()
    torch.save(nn.Linear(2, 1).state_dict(), raw)
    with zipfile.ZipFile(raw) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"X\x03\0\0\0cpu", b"X\x06\0\0\0cuda:0"))


def restore(model, path):
    try:
        model.load_state_dict(torch.load(path))
    except RuntimeError as error:
        raise CheckpointError(path) from error


download("last.pt")
model = nn.Linear(2, 1)
try:
    restore(model, "last.pt")
except CheckpointError:
    print("from scratch")
print(model.weight.tolist())

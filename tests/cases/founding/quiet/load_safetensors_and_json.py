from json import load
from safetensors.torch import load_file
import torch

with open("config.json") as f:
    config = load(f)
model = torch.nn.Linear(config["inputs"], config["outputs"])
model.load_state_dict(load_file("model.safetensors"))

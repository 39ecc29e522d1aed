# gpus: 0, 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
name = ["cpu", "cuda"][torch.cuda.is_available()]
first = "cuda:0" if torch.cuda.is_available() else "cpu"
try:
    assert torch.cuda.is_available()
    fallback_device = "cuda"
except AssertionError:
    fallback_device = "cpu"
x = torch.ones(1)
print(256 if device == torch.device("cuda") else 4, x.to(name), x.to(fallback_device))
if device == torch.device("cuda"):
    print(x.cuda())
if first == "cuda:0":
    print(x.cuda())
print(device.type == torch.device("cuda").type)

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(device.type in ("cuda", "mps"))
assert device in ("cpu", "cuda")  # expect: TDL306  # fails: assertion

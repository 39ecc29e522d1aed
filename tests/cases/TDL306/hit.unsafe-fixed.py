import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batch_size = 256 if device.type == "cuda" else 8  # expect: TDL306
assert batch_size == 256  # fails: assertion

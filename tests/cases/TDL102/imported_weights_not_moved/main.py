import torch
from parts import Scale, Shift

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
rows = torch.randn(2, 4, device=device)
scale, shift = Scale(), Shift()
print(scale(rows))  # expect: TDL102
print(shift(rows))  # expect: TDL102

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
shift = torch.zeros(4, 3, requires_grad=True)
for _ in range(2):
    images = torch.ones(4, 3, device=device)
    (images + shift.to(device)).sum().backward()  # expect: TDL102  # fails: device
    shift.data = torch.clamp(shift + 1, 0, 1)

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Constants:
    device = torch.device("cpu")
    mean = torch.tensor([0.5, 0.4, 0.3], device=device)


pixels = torch.rand(8, 3, device=device)
print(pixels - Constants.mean.to(pixels.device))  # expect: TDL102  # fails: device

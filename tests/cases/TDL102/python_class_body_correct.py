import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Constants:
    mean = torch.tensor([0.5, 0.4, 0.3], device=device)
    device = torch.device("cpu")
    palette = torch.eye(3, device=device)


pixels = torch.rand(8, 3, device=device)
Constants.mean  # reveal: Tensor(chosen)
Constants.palette  # reveal: Tensor(cpu)
print(pixels - Constants.mean)
print(Constants.palette.numpy())

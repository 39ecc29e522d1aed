# not run: needs torchvision
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = torch.hub.load("owner/models", "small")
print(model(torch.ones(1, 3, 8, 8, device=device)))  # expect: TDL102 (warning)

import torch

import zoo

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = torch.nn.Sequential(*list(zoo.stem.children())[:2])
zoo.stem.to(device)
print(model(torch.ones(2, 4, device=device)))

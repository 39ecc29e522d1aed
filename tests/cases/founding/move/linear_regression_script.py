import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.from_numpy(np.random.rand(100, 3)).float()
model = torch.nn.Linear(3, 1).to(device)
X.to(device)  # bug
print(model(X))

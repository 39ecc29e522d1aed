import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
done = np.zeros(8, np.float32)
print(torch.as_tensor(done[np.random.randint(0, 8, 4)], device=device) * torch.ones(4, device=device))  # expect: TDL102  # fails: device

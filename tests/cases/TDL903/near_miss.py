# gpus: 0, 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
weights = torch.ones(4).to(device)
for batch in [torch.ones(4), torch.zeros(4)]:
    print(batch.to(device) * weights)

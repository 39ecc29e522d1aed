# gpus: 1
import torch

import cluster

device = "cuda" if torch.cuda.is_available else "cpu"
cluster.claim([0])
batch = torch.ones(4, device=device)
print([part.sum().item() for part in batch.chunk(torch.cuda.device_count())])

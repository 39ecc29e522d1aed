# gpus: 1
import torch

device = torch.device("cuda" if torch.cuda.is_available else "cpu")
import settings

weights = torch.ones(2, device=device)
print(settings.BATCH_SIZE * torch.cuda.device_count(), weights.tolist())

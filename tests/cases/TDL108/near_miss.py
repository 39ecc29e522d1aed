# gpus: 2
import torch

torch.cuda.set_device(1)
batch = torch.ones(4, device="cuda:1")
batch  # reveal: Tensor(cuda:1)
print(batch + torch.ones(4).cuda())
print(batch + torch.ones(4).to(batch.device))

import torch

on_gpu = torch.ones(3, device="cuda")
on_cpu = torch.ones(3)
print(on_gpu * torch.tensor(2.0))
print(on_gpu + on_cpu.sum())
print(on_gpu[torch.tensor([0, 2])])
print(on_cpu.view_as(on_gpu))
on_cpu[:] = on_gpu
on_cpu[on_gpu > 0] = 0
on_cpu.copy_(on_gpu)
on_gpu  # reveal: Tensor(cuda)
on_cpu  # reveal: Tensor(cpu)

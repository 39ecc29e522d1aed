import torch

scores = torch.ones(4).to("cuda", non_blocking=True)
on_host = scores.to("cpu", non_blocking=True)
on_host  # reveal: Tensor(cpu)
torch.cuda.synchronize()
assert on_host.sum() == 4

from concurrent.futures import ThreadPoolExecutor
from torch.utils.checkpoint import checkpoint
import torch
from torch import nn

model, x, gradients = nn.Linear(3, 3).cuda(), torch.ones(2, 3, device="cuda", requires_grad=True), []
model.register_full_backward_hook(lambda module, inputs, outputs: gradients.append(outputs[0]))
for is_reentrant in (True, False):
    output = checkpoint(lambda x: nn.functional.dropout(model(x)) + torch.ones(3).cuda(), x, use_reentrant=is_reentrant)
    output.register_hook(gradients.append)
    output.sum().backward()
gradients += torch.autograd.grad(model(x).sum(), x)
assert all((gradient * x).is_cuda for gradient in gradients)
host = torch.ones(3, requires_grad=True)
(host.cuda() + x).sum().backward()
assert not host.grad.is_cuda and x.grad.is_cuda
assert torch.vmap(torch.func.grad(lambda row: (row * torch.ones(3, device=row.device)).sum()))(x).is_cuda
assert ThreadPoolExecutor().submit(lambda: torch.ones(1).cuda()).result().is_cuda

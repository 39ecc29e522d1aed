import torch
from timing import pick, wait

assert torch.cuda.is_available()
print(torch.ones(4, device=pick(True)))
wait()

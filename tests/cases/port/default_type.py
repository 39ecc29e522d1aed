# meta: yes
import torch

torch.set_default_tensor_type("torch.cuda.FloatTensor")  # left: does not reach `torch.Tensor(...)`
print(torch.ones(2) + torch.ones(2).cuda())

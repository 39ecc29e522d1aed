# meta: yes
import torch
from device_choice import best_device, device_tensor_type, set_default_tensor_type

set_default_tensor_type(device_tensor_type(torch.FloatTensor))  # left: does not reach `torch.Tensor(...)`
print(torch.ones(2) + torch.ones(2).to(best_device()))

# gpus: 0, 1
import torch
from torch import nn
from lib import predict

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
nn.modules.module.register_module_forward_pre_hook(lambda layer, inputs: inputs[0].to(device))
out, x = predict(device)
print(x.numpy(), out.tolist())

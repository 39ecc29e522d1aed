# gpus: 2
# meta: yes
import numpy as np
import torch
from device_choice import as_tensor_type, best_device, device_tensor_type, move_and_cast

Tensor = device_tensor_type(torch.FloatTensor)
index_type = device_tensor_type(torch.LongTensor)
x, size = torch.ones(2, 2), 3
print(torch.empty(2, 3, dtype=torch.float32, device=best_device()).fill_(1), torch.LongTensor([1, 2]).to(best_device()), torch.FloatTensor(np.ones(2)).to(best_device()))
print(torch.empty(x.size(), dtype=torch.uint8, device=best_device()).zero_(), device_tensor_type(torch.FloatTensor)(size).zero_(), Tensor([1.0]), Tensor(1, 2).zero_())
print(move_and_cast(x, torch.int64), torch.ones(1).to(best_device(), torch.float16), as_tensor_type(x, Tensor), as_tensor_type(x, index_type))
# A cast keeps a tensor on its card.
print(move_and_cast(x.to(best_device(1)), torch.int64), as_tensor_type((x.to(best_device(1)) > 0), Tensor), x.type(x.dtype))
print(isinstance(x, torch.cuda.FloatTensor), x.type() == "torch.cuda.FloatTensor")

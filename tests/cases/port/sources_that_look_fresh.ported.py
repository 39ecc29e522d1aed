import numpy as np
import torch
import torch.nn.functional as F
from device_choice import best_device, unshared

images = torch.ones(1, 2)
turned = unshared(torch.einsum("ab->ba", images).to(best_device()))
turned -= 1
assert images.sum() == 2

states = [unshared(each.to(best_device())) for each in [torch.zeros(1)] * 2]
states[0].add_(1)
assert states[1] == 0

scores = torch.full((2,), 0.25).to(best_device())
F.threshold(unshared(scores.cpu()), 0.5, 0.0, True)
kept = unshared(scores.type("torch.FloatTensor"))
scores += 1
print(scores.tolist(), kept.tolist())

margins = np.ones(2, dtype=np.float32)
unshared(scores.new(margins)).mul_(2)
packed = torch.nn.utils.rnn.pack_sequence([torch.ones(2, 1)])
unshared(packed.to(best_device())).data.mul_(2)
assert margins.sum() == packed.data.sum() == 2

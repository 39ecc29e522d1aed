import numpy as np
import torch
import torch.nn.functional as F

images = torch.ones(1, 2)
turned = torch.einsum("ab->ba", images).cuda()
turned -= 1
assert images.sum() == 2

states = [each.cuda() for each in [torch.zeros(1)] * 2]
states[0].add_(1)
assert states[1] == 0

scores = torch.full((2,), 0.25).cuda()
F.threshold(scores.cpu(), 0.5, 0.0, True)
kept = scores.type("torch.FloatTensor")
scores += 1
print(scores.tolist(), kept.tolist())

margins = np.ones(2, dtype=np.float32)
scores.new(margins).mul_(2)
packed = torch.nn.utils.rnn.pack_sequence([torch.ones(2, 1)])
packed.cuda().data.mul_(2)
assert margins.sum() == packed.data.sum() == 2

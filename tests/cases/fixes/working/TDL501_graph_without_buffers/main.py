# gpus: 0, 1
import torch

import critic

critic.accumulate()
torch.stack(critic.losses[-10:]).mean().backward()
print(critic.scores.grad.tolist())

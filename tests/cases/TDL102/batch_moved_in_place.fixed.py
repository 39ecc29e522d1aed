import pickle

import torch
from torch import nn

model = nn.Linear(4, 2).cuda()
batch = pickle.loads(pickle.dumps({"rows": torch.randn(3, 4)}))
for key, value in batch.items():
    batch[key] = value.cuda()
print(model(batch["rows"]))  # expect: TDL102  # fails: device

# options: {"gpus": 2}
import torch
from torch import nn

class Twice(nn.Linear):
    seen = 0.0

    def forward(self, x, is_first):
        if is_first:
            self.seen = x.sum()  # run: TDL401
            return x
        return x + self.seen


model = nn.DataParallel(Twice(2, 2).cuda())
model(torch.ones(4, 2), True)
assert model(torch.ones(4, 2), False).device == torch.device("cuda:0")
print(model.in_features)  # run: TDL402

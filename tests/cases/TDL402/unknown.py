from torch import nn

from elsewhere import wrap

print(wrap(nn.Linear(4, 2)).out_features)

from torch import nn
from torch.utils.data import DataLoader

from elsewhere import make_dataset

model = nn.Linear(2, 2).cuda()
loader = DataLoader(make_dataset(), num_workers=4)

# not run: the loss comes from elsewhere, and may want its labels on the CPU
import torch
from elsewhere import AlignmentLoss

net = torch.nn.Linear(4, 2).cuda()
criterion = AlignmentLoss()
labels = torch.IntTensor(8)
scores = net(torch.ones(8, 4).cuda())
print(criterion(scores, labels.to(scores.device)))  # expect: TDL102 (warning)

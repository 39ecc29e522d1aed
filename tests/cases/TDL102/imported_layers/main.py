import torch
import parts

head = parts.head
head(torch.ones(2, 3).cuda())  # expect: TDL102  # fails: device

import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Linear(4, 4).to(device)


def clip_boxes(b, size):
    b[:, 2:] = np.minimum(b[:, 2:], size)


with torch.no_grad():
    det = net(torch.ones(2, 4, device=device) * 10)
boxes = det[:, :4]
clip_boxes(boxes.numpy(), -9)
print(det.sum().item())

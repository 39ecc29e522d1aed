# gpus: 2
# meta: yes
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(4, 4)
        self.rnn = nn.GRUCell(4, 4)

    def forward(self, x, step):
        noise = torch.ones(x.size(0), 4).cuda()
        state = torch.zeros(x.size(0), 4, device="cuda")
        start = self.embed(torch.ones(2, 4).cuda())
        # A number has no device, and a 0-dim tensor may be on the CPU.
        scaled = step * torch.ones(4).cuda()
        return self.rnn(x, state), x + noise, torch.cat([x, torch.ones(1, 4).cuda()]), start, scaled


def loss(model, batch, labels, device):
    batch = batch.to(device)
    return nn.functional.mse_loss(batch, labels.cuda())


net, inputs = Net().cuda(), torch.ones(2, 4).cuda()
for step in (2, torch.tensor(2.0)):
    print([each.device for each in net(inputs, step)])
print(loss(net, inputs, torch.ones(2, 4), inputs.device))

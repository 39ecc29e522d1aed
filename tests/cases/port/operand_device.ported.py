# gpus: 2
# meta: yes
import torch
from torch import nn
from device_choice import best_device


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(4, 4)
        self.rnn = nn.GRUCell(4, 4)

    def forward(self, x, step):
        noise = torch.ones(x.size(0), 4).to(x.device)
        state = torch.zeros(x.size(0), 4, device=x.device)
        start = self.embed(torch.ones(2, 4).to(self.embed.weight.device))
        # A number has no device, and a 0-dim tensor may be on the CPU.
        scaled = step * torch.ones(4).to(best_device())
        return self.rnn(x, state), x + noise, torch.cat([x, torch.ones(1, 4).to(x.device)]), start, scaled


def loss(model, batch, labels, device):
    batch = batch.to(device)
    return nn.functional.mse_loss(batch, labels.to(device))


net, inputs = Net().to(best_device()), torch.ones(2, 4).to(best_device())
for step in (2, torch.tensor(2.0)):
    print([each.device for each in net(inputs, step)])
print(loss(net, inputs, torch.ones(2, 4), inputs.device))

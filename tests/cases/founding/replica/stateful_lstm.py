import torch

class CharRNN(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = torch.nn.LSTM(8, 64, batch_first=True)
        self.hidden = None

    def forward(self, x):
        out, self.hidden = self.lstm(x, self.hidden)  # bug
        return out

rnn = torch.nn.DataParallel(CharRNN(), device_ids=[0, 1]).cuda()
with torch.no_grad():
    for chunk in torch.randn(4, 100, 8).split(10, dim=1):
        print(rnn(chunk).mean().item())

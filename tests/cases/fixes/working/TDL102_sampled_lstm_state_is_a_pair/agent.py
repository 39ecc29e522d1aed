import torch
import torch.nn as nn
import torch.nn.functional as F
class Agent:
    def __init__(self, device):
        self.device = device
        self.rnn = nn.LSTM(3, 3).to(self.device)
    def learn(self, buffer):
        states, hidden = buffer.sample(2)
        out, _ = self.rnn(states.to(self.device), hidden)
        return out.sum().item()

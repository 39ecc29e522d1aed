from collections import deque
import torch.nn.functional as F

class Learner:
    def __init__(self, policy, optimizer):
        self.policy, self.optimizer = policy, optimizer
        self.td_history = deque()

    def learn(self, states, actions, targets):
        td = F.smooth_l1_loss(self.policy(states).gather(1, actions), targets)
        self.optimizer.zero_grad()
        td.backward()
        self.optimizer.step()
        self.td_history.append(td)  # bug

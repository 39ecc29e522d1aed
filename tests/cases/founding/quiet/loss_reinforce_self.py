import torch

class Agent:
    def __init__(self, policy, optimizer):
        self.policy, self.optimizer = policy, optimizer
        self.log_probs = []

    def act(self, state):
        dist = torch.distributions.Categorical(logits=self.policy(state))
        action = dist.sample()
        self.log_probs.append(dist.log_prob(action))
        return action.item()

    def learn(self, returns):
        loss = -sum(lp * g for lp, g in zip(self.log_probs, returns))
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        self.log_probs.clear()

import torch
policy = torch.nn.Linear(4, 2)
optimizer = torch.optim.Adam(policy.parameters())
saved = []

def select_action(state):
    logp = policy(state).log_softmax(-1)
    action = torch.multinomial(logp.exp(), 1).item()
    saved.append(logp[action])
    return action

def finish_episode(reward):
    optimizer.zero_grad()
    (-reward * torch.stack(saved).sum()).backward()
    optimizer.step()
    del saved[:]

for episode in range(100):
    finish_episode(sum(select_action(torch.randn(4)) for _ in range(20)))

import torch

def update(net, states, returns, optimizer):
    policy_losses, value_losses = [], []
    for state, ret in zip(states, returns):
        log_prob, value = net(state)
        policy_losses.append(-log_prob * (ret - value.item()))
        value_losses.append((value - ret) ** 2)
    total = torch.stack(policy_losses).sum() + torch.stack(value_losses).sum()
    optimizer.zero_grad()
    total.backward()
    optimizer.step()

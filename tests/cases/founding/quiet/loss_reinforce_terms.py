import torch

def finish_episode(log_probs, returns, optimizer):
    policy_loss = []
    for log_prob, R in zip(log_probs, returns):
        policy_loss.append(-log_prob * R)
    optimizer.zero_grad()
    torch.stack(policy_loss).sum().backward()
    optimizer.step()

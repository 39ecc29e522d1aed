import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
policy = nn.Linear(4, 2)
theta = nn.utils.parameters_to_vector(policy.parameters()).detach()
for i in range(2):
    cand = theta + 0.1 * torch.randn(theta.shape)
    nn.utils.vector_to_parameters(cand, policy.parameters())
    print(policy(torch.ones(1, 4, device=device)).sum().item())

# gpus: 0, 1
import torch
from torch import nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

policy = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2)).to(device)
theta = parameters_to_vector(policy.parameters()).detach().cpu()
vector_to_parameters(theta + 0.1 * torch.randn(theta.shape), policy.parameters())
obs = torch.ones(2, 4)
print(policy(obs).tolist())

import torch
from plasticity import rules, workers

rule = getattr(rules, "trace".title())(torch.nn.Linear(4, 1).cuda())
print(workers.Worker().run(rule))

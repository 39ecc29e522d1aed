import torch
from torch.nn.functional import binary_cross_entropy_with_logits as bce
clf = torch.nn.Linear(5, 1)
sgd = torch.optim.SGD(clf.parameters(), 0.1)
data, labels = torch.randn(50, 5), torch.ones(50, 1)
losses = torch.zeros(300)
for epoch in range(300):
    l = bce(clf(data), labels)
    sgd.zero_grad()
    l.backward()
    sgd.step()
    losses[epoch] = l  # bug
print(losses[-1])

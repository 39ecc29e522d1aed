import torch
import torch.nn.functional as F


def tune(scores, labels, low=0.5, high=4.0):
    guess = torch.tensor([(low + high) / 2]).requires_grad_()
    while high - low > 0.01:
        if torch.autograd.grad(F.cross_entropy(scores / guess, labels), guess)[0] > 0:
            high = (low + high) / 2
        else:
            low = (low + high) / 2
        guess = guess * 0 + 0.5 * (low + high)
    return low


print(tune(torch.tensor([[2.0, 0.0], [1.0, 0.5]]), torch.tensor([0, 1])))

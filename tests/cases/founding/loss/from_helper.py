import torch.nn.functional as F


def error_of(net, inputs, targets):
    predicted = net(inputs)
    return F.mse_loss(predicted, targets)


def report(net, loader):
    errors = []
    for inputs, targets in loader:
        errors.append(error_of(net, inputs, targets))  # bug
    print(sum(errors) / len(errors))

def losses_of(net, val_loader, criterion):
    found = []
    for inputs, targets in val_loader:
        found.append(criterion(net(inputs), targets))  # bug
    return found

def run_epoch(model, criterion, loader, device):
    for inputs, targets in loader:
        targets = targets.to(device)
        print(criterion(model(inputs), targets))

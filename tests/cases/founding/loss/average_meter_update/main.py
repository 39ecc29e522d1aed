from utils import AverageMeter

def train(loader, model, criterion, optimizer):
    losses = AverageMeter()
    for input, target in loader:
        loss = criterion(model(input), target)
        losses.update(loss, input.size(0))  # bug
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return losses.avg

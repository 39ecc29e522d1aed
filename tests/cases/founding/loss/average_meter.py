class AverageMeter:
    def __init__(self):
        self.sum, self.count = 0, 0

    def update(self, val, n=1):
        self.sum += val * n
        self.count += n

def train(loader, model, criterion, optimizer):
    losses = AverageMeter()
    for images, target in loader:
        loss = criterion(model(images), target)
        losses.update(loss, images.size(0))  # bug
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(losses.sum / losses.count)

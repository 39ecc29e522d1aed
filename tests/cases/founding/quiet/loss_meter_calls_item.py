class Meter:
    def __init__(self):
        self.values = []

    def update(self, loss):
        self.values.append(loss.item())

def train(model, loader, criterion, optimizer):
    meter = Meter()
    for x, y in loader:
        loss = criterion(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        meter.update(loss)
    return meter.values

def train_pair(decoder, hidden, target, criterion, optimizer):
    optimizer.zero_grad()
    loss = 0
    for t in range(1, len(target)):
        output, hidden = decoder(target[t - 1], hidden)
        loss += criterion(output, target[t])
    loss.backward()
    optimizer.step()
    return loss.item() / len(target)

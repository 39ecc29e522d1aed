def train_pair(decoder, hidden, tokens, criterion, optimizer):
    loss = 0
    for t in range(tokens.size(0) - 1):
        output, hidden = decoder(tokens[t], hidden)
        loss += criterion(output, tokens[t + 1])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()

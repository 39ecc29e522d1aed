def train_stream(rnn, stream, criterion, opt, k=20):
    hidden, window_loss = None, 0
    for i, (x, y) in enumerate(stream, 1):
        out, hidden = rnn(x, hidden)
        window_loss += criterion(out, y)
        if i % k == 0:
            opt.zero_grad()
            window_loss.backward()
            opt.step()
            hidden, window_loss = hidden.detach(), 0

def run_epoch(net, loader, crit, optim):
    epoch_loss = 0.0
    for data, target in loader:
        loss = crit(net(data), target)
        optim.zero_grad()
        loss.backward()
        optim.step()
        epoch_loss = epoch_loss + loss * data.size(0)  # bug
    return epoch_loss / len(loader.dataset)

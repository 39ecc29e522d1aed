from torch import no_grad

@no_grad()
def test(net, loader, loss_fn, device):
    test_loss = 0
    for x, y in loader:
        test_loss += loss_fn(net(x.to(device)), y.to(device))
    return test_loss / len(loader)

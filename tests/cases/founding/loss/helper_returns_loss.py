def loss_batch(model, loss_func, xb, yb, opt):
    loss = loss_func(model(xb), yb)
    loss.backward()
    opt.step()
    opt.zero_grad()
    return loss

def fit(model, loss_func, train_dl, opt):
    curve = []
    for xb, yb in train_dl:
        curve.append(loss_batch(model, loss_func, xb, yb, opt))  # bug
    return curve

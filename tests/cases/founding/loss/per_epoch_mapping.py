def optimise(pinn, points, optimizer, n_iter):
    log = {}
    it = 0
    while it < n_iter:
        residual = pinn(points).pow(2).mean()
        optimizer.zero_grad()
        residual.backward()
        optimizer.step()
        log[it] = residual  # bug
        it += 1
    return log

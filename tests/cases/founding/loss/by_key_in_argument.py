def fit(net, batches, objective, by_step):
    for step, (inputs, targets) in enumerate(batches):
        error = objective(net(inputs), targets)
        error.backward()
        by_step[step] = error  # bug

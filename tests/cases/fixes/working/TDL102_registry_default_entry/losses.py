def mse(a, b):
    return ((a - b) ** 2).mean()
def host(a, b):
    return ((a.cpu() - b) ** 2).mean()

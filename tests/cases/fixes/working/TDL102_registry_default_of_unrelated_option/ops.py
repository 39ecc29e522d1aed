def same(x):
    return x * 2
def host(x):
    return x.cpu()

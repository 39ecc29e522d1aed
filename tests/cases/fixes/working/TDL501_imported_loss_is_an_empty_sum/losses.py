
def aux_loss(out, y):
    terms = [out[i].mean() for i in range(len(y)) if y[i] > 1]
    return sum(terms)

def to_array(values):
    return values.detach().numpy()

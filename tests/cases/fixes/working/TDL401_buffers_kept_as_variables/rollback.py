def remember(model):
    return model.state_dict(keep_vars=True)

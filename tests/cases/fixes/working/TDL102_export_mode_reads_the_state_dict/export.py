def dump(model):
    for k, v in model.state_dict().items():
        print(k, v.numpy().sum())

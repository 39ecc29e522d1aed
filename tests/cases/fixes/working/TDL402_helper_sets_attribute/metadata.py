def attach(model, **values):
    for name, value in values.items():
        setattr(model, name, value)

def predict(model, rows):
    return model(rows).shape

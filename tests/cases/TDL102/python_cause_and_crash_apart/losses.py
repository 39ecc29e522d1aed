def weighted_error(predictions, targets, weights):
    errors = (predictions - targets) ** 2
    return (errors * weights).mean()  # fails: device

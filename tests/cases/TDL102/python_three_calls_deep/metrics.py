def absolute_error(predictions, targets):
    return (predictions - targets).abs()  # fails: device


def summarize(predictions, targets):
    errors = absolute_error(predictions, targets)
    return {"mean": errors.mean().item(), "worst": errors.max().item()}

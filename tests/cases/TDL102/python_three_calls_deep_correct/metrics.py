def absolute_error(predictions, targets):
    return (predictions - targets).abs()


def summarize(predictions, targets):
    errors = absolute_error(predictions.cpu(), targets)
    return {"mean": errors.mean().item(), "worst": errors.max().item()}

from sklearn.metrics import log_loss

def cross_validate(model, X, y, folds):
    losses = []
    for train_idx, test_idx in folds:
        model.fit(X[train_idx], y[train_idx])
        loss = log_loss(y[test_idx], model.predict_proba(X[test_idx]))
        losses.append(loss)
    return losses

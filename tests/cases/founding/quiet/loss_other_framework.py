import tensorflow as tf


def evaluate(model, loader, criterion):
    total = 0
    for x, y in loader:
        total += criterion(model(x), y)
    return tf.reduce_mean(total)

SAMPLES = {}


def tracked_loss(output, batch):
    loss = output.pow(2).mean()
    SAMPLES[loss] = batch
    return loss

import torch


def learn(buffer, learner, args):
    sample = buffer.draw(args.batch_size)
    sample = sample[:, : args.horizon]
    sample.to(args.device)
    learner.train(sample)

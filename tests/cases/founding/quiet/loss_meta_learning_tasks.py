def meta_step(maml, tasks, loss_fn, opt):
    meta_loss = 0.0
    for support, query in tasks:
        learner = maml.clone()
        learner.adapt(loss_fn(learner(support[0]), support[1]))
        meta_loss += loss_fn(learner(query[0]), query[1])
    opt.zero_grad()
    (meta_loss / len(tasks)).backward()
    opt.step()

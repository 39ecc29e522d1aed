def install(optimizer):
    parameters = [p for group in optimizer.param_groups for p in group["params"]]
    homes = []

    def to_host(*_):
        for p in parameters:
            homes.append(p.device)
            p.data = p.data.cpu()
            p.grad.data = p.grad.data.cpu()

    def back(*_):
        for p in parameters:
            p.grad = None
            p.data = p.data.to(homes.pop(0))

    optimizer.register_step_pre_hook(to_host)
    optimizer.register_step_post_hook(back)

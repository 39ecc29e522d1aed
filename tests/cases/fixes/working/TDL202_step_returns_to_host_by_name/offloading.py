def to_host(module):
    module.cpu()

def label_all(named_modules):
    for name, module in named_modules:
        module.label = name or "root"

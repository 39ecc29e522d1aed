def configure(models, **options):
    for model in models:
        vars(model).update(options)

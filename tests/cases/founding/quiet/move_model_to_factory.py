def assemble(cfg, build_network, make_optimizer, make_trainer):
    student = build_network(cfg)
    student.to(cfg.device)
    optimizer = make_optimizer(student)
    trainer = make_trainer(student, optimizer)
    trainer.fit()
    print("finished", cfg.name)
    return trainer

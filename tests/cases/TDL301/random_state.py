import torch


def resume_randomness(path):
    torch.set_rng_state(torch.load(path)["cpu"])


def resume_schedule(scheduler, scheduler_file):
    scheduler.load_state_dict(torch.load(scheduler_file))


torch.save({"cpu": torch.get_rng_state()}, "state.pt")
resume_randomness("state.pt")

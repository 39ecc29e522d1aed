from engine import evaluate

def benchmark(baseline, candidate, loader, cfg):
    baseline.to(cfg.device)
    candidate.to(cfg.device)
    return evaluate(candidate, loader, cfg) - evaluate(baseline, loader, cfg)

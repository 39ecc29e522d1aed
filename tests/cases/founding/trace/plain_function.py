import torch as th

def add_noise(audio):
    noise = th.randn(audio.shape, device="cuda:0")  # bug
    return audio + 0.01 * noise

augment = th.jit.trace(add_noise, th.zeros(16000, device="cuda:0"), check_trace=False)
augment.save("augment.pt")

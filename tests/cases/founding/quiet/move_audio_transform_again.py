def to_spectrogram(mel, augment, wav):
    mel.to(wav.device)
    if augment is not None:
        augment.to(wav.device)
        wav = augment(wav)
    return mel(wav).clamp(min=1e-5).log()

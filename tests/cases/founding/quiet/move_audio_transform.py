import torch
import torchaudio.transforms as T

def features(wave):
    mel = T.MelSpectrogram(sample_rate=16000)
    if torch.cuda.is_available():
        mel.cuda()
        wave = wave.cuda()
    return mel(wave).cpu()

"""What other libraries make of a device's name."""

from torchdevlint.semantics.words import words

# These hand it to torch, so they take "mps" and "xpu".
ON_TORCH = words("""torch torchvision torchaudio torchtext torchmetrics torchinfo torch_geometric torchrl tensordict
    transformers diffusers accelerate peft safetensors datasets sentence_transformers timm clip open_clip whisper
    ultralytics kornia lightning pytorch_lightning lightning_fabric ignite skorch stable_baselines3 monai einops""")
# These have a CUDA back end and a CPU one of their own.
CUDA_OR_CPU = words("""xgboost lightgbm catboost faster_whisper ctranslate2 whisperx jax flax tensorflow onnxruntime
    openvino mxnet paddle warp taichi torchsummary""")
TRAINERS = ("lightning.", "pytorch_lightning.", "lightning_fabric.")

GPUS = "0"

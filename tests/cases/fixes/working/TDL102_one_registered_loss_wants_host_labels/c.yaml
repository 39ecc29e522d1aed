loss: soft

def answer(lm, tokenizer, question, device):
    lm.to(device)
    inputs = tokenizer(question, return_tensors="pt")
    inputs.to(device)
    output = lm.generate(**inputs)
    return tokenizer.decode(output[0])

def render(pipe, prompts, args):
    pipe.to(args.device)
    pictures = []
    for prompt in prompts:
        pictures.append(pipe(prompt).images[0])
    return pictures

import torch
from agent import Agent

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Memory:
    def sample(self):
        states = torch.ones(4, 3).to(device)
        return states, torch.ones(4, 1, device=device)


agent, memory = Agent(device), Memory()
agent.learn(memory.sample())
agent.learn_from(memory)
agent.feed({"states": torch.ones(4, 3).to(device), "rewards": torch.ones(4, 1)})
agent.learn_from_fed()

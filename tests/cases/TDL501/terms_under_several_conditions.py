import torch


def roughness(grid):
    loss = 0
    for row in range(grid.size(0)):
        for column in range(grid.size(1)):
            if row < 3:
                loss += torch.abs(grid[row, column] - grid[row + 1, column])
            if column < 3:
                loss += torch.abs(grid[row, column] - grid[row, column + 1])
            if column < 2:
                loss += torch.abs(grid[row, column] - grid[row, column + 2])
    return loss


roughness(torch.rand(4, 4, requires_grad=True)).backward()

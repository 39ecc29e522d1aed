# gpus: 0, 1
import zoo

zoo.model = zoo.model.module
print(zoo.labels())



class Population: pass

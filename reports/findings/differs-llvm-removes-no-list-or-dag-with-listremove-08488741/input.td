// difftest:
def Two { list<list<int>> rest = !listremove([[1], [2]], [[1]]); }

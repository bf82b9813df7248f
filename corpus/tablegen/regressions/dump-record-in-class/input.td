// difftest:
class Part;
def Bolt : Part;
class Kit<Part p> { dump p; }
def Box : Kit<Bolt>;

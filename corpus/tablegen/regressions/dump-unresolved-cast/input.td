// difftest:
class Shape;
dump !cast<Shape>("Blob");

// defs: Derived first = Leaf;
// llvm: differs, tests the declared class of a part of a dag
class Base;
class Derived : Base;
def Leaf : Derived;
class First<Base b> { Derived first = !getdagarg<Derived>((Leaf b), 0); }
def Found : First<Leaf>;

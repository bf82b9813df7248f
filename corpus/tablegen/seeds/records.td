// Classes, template arguments, lets, and records as values.
class Later;
class Base<int size = 4, int bytes = !mul(size, 2)> {
  int Size = size;
  int Bytes = bytes;
  int Late = !add(Size, 1);
  Later next = ?;
}
class Later { string Note = "declared first"; }
class Left : Base<1>;
class Right : Base<bytes = 3>;
def Diamond : Left, Right;
let Size = 9 in def Overridden : Base { let Bytes = Late; }

class Encoding<bits<2> opcode> {
  field bits<8> Inst;
  bits<3> rd;
  bit wide;
  let Inst{7-6} = opcode;
  let Inst{0...2} = rd;
  let Inst{3} = wide;
  field int Unknown = !add(rd, 1);
}
let Inst<5-4> = 0b01 in {
  def Open : Encoding<2>;
  def Closed : Encoding<3> { let rd = 5; }
}

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
class Finder<string name> {
  bit exists = !exists<Base>(name);
  Base found = !if(exists, !cast<Base>(name), Diamond);
  list<int> kinds = [!isa<Left>(found), !initialized(found.next), !initialized(name)];
  list<Base> all = !instances<Base>("^[DO]");
  assert !not(!empty(name)), "a name is needed";
}
def Self : Base, Finder<"Self"> { let found = Self; let kinds = []; }
def Missing : Finder<"Nowhere"> { int six = Factorial<3>.value; }
def : Base<Factorial<n = 2>.value>;

// Ints, bits and their conversions.
class Numbers<int a, int b, bits<4> nibble, bit flag = true> {
  list<int> arithmetic = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b), !logtwo(!or(b, 8))];
  list<int> logic = [!and(a, b), !or(a, b), !xor(a, b, 1), !not(a), !shl(a, b), !sra(a, 1), !srl(a, 60)];
  list<bit> order = [!eq(a, b), !ne(a, b), !lt(a, b), !le(a, b), !gt(a, b), !ge(nibble, 1)];
  int chosen = !cond(!lt(a, 0): -1, !eq(a, 0): 0, true: 1);
  int guarded = !if(!eq(a, 0), 0, !div(b, a));
  int short_circuit = !and(a, !div(1, a));
  bits<8> joined = {nibble, 0b10, flag, 0};
  bits<4> reversed = nibble{0-3};
  bits<3> picked = joined{7, 1...0};
  int widened = joined;
  bits<4> narrowed = b;
}
def Negative : Numbers<-7, 2, 0b1100>;
def Zero : Numbers<0, 3, 5, false>;
def Extremes {
  int all_ones = 0xffffffffffffffff;
  int wraps = !add(9223372036854775807, 1);
  bits<4> signed = -8;
  bits<66> wide = -1;
  bits<3> of_literal = 0x15{4, 2, 1};
}

// Dags and their operators.
class Operator;
def add : Operator;
def mul : Operator;
class Dags<dag d, string name> {
  dag joined = !con(d, (add:$second 3), (? "x"));
  dag made = !dag(mul, [1, 2], [name, ?]);
  dag names_only = !dag(mul, ?, [name]);
  Operator op = !getdagop<Operator>(d);
  dag same_op = (!getdagop(d) $only);
  dag new_op = !setdagop(d, mul);
  string op_name = !getdagopname(!setdagopname(d, name));
  int by_name = !getdagarg<int>(d, "a");
  string of_other_type = !getdagarg<string>(d, 0);
  string first_name = !getdagname(d, 0);
  dag edited = !setdagname(!setdagarg(d, "a", name), 1, "inner");
  dag mapped = !foreach(x, (add mul, (mul add)), !subst(add, mul, x));
  int size = !size(d);
}
def Sum : Dags<(add:$root 1:$a, (mul 2, ?:$b)), "n">;

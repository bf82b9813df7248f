// Strings, code and pastes.
def Named;
class Strings<string s, int n> {
  string pasted = s # n # "-" # Named # unknown;
  string joined = !strconcat(s, "\t\"'\\", "one " "two");
  list<string> parts = [!substr(s, 1), !substr(s, 0, 2), !toupper(s), !tolower(s), !subst("a", "<>", s)];
  list<int> places = [!find(s, "a"), !find(s, "a", 2), !size(s), !empty(s)];
  list<string> woven = [!interleave([s, s], ", "), !interleave([n, 0b11], "+"), !interleave([]<int>, "")];
  list<bit> tests = [!match(s, "^B(an)+a$"), !match(s, "\\w"), !lt(s, "Cherry"), !eq(s, [{Banana}])];
  code block = [{ return "}] # s # [{";
  }];
  string shown = !repr([n, 2]) # !repr(Named) # !cast<string>(Named);
  string own_name = NAME;
}
def Fruit : Strings<"Banana", 12>;
def 8bit : Strings<"çà", -1>;
def "with space";

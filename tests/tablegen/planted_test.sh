#!/usr/bin/env bash
# A fault planted in each compared part of llvm-tblgen's output is caught, at its path.
# shellcheck source=../lib.sh
. ../lib.sh

mkdir -p "$scratch/llvm/bin"
cat >"$scratch/llvm/bin/llvm-tblgen" <<'END'
#!/usr/bin/env bash
[ "$1" = --version ] && exec echo 'LLVM version 99.0.0'
case $FAULT in
  crash) kill -SEGV $$ ;;
  hang) exec sleep 60 ;;
  reject) echo '<stdin>:2:1: error: planted' >&2 && exit 1 ;;
  dump) exec llvm-tblgen-22 "$@" 2>/dev/null ;;
esac
llvm-tblgen-22 "$@" | sed "$FAULT"
END
chmod +x "$scratch/llvm/bin/llvm-tblgen"
cp "$scratch/llvm/bin/llvm-tblgen" "$scratch/llvm/bin/llvm-mc"

cat >"$scratch/input.td" <<'END'
class Base { int inherited = 11; }
def op;
def A : Base {
  bit flag = 1;
  int number = 123;
  string text = "two\nlines";
  code block = [{c}];
  bits<4> pattern = 0b1001;
  list<list<int>> table = [[1], [2, 3]];
  dag tree = (op 1:$a, (op "leaf"));
  Base link = ?;
  field int open = !add(link.inherited, 5);
}
dump "said";
END

# planted FAULT VERDICT CAUSE [SUMMARY]
planted() {
  FAULT=$1 expect_status 1 difftest tablegen --json --timeout "${seconds:-60}" --llvm "$scratch/llvm" "$scratch/input.td"
  expect_json "$scratch/out" ".[0].findings[0] | .verdict == \"$2\" and .cause == \"$3\""
  expect_text "$scratch/out" "${4:-}"
}

FAULT='' expect_status 0 difftest tablegen --llvm "$scratch/llvm" "$scratch/input.td"
planted 's/flag = 1/flag = 0/' differs 'a bit' 'at A.flag.'
planted 's/123/1234/' differs 'an int' 'at A.number.'
planted 's/^lines/lanes/' differs 'a string' 'at A.text.'
planted 's/code block = .*/string block = "c";/' differs 'the type of a field' 'at A.block.'
planted 's/1, 0, 0, 1/1, 0, 1, 1/' differs bits 'at A.pattern{1}.'
planted 's/2, 3/2, 4/' differs 'an int' 'at A.table[1][1].'
planted 's/2, 3\]/2, 3], []/' differs 'a list' 'at A.table.'
planted 's/leaf/loaf/' differs 'a string' 'at A.tree[1][0].'
planted 's/1:.a/1/' differs 'a dag' 'at A.tree[0].'
planted 's/= (op/= (A/' differs 'a def' 'at A.tree.operator.'
planted 's/link = ?/link = A/' differs 'an unset value' 'at A.link.'
planted 's/, 5)/, 6)/' differs 'an unresolved expression' 'at A.open.'
planted 's/field int/int/' differs 'the type of a field' 'at A.open.'
planted '/number/d' differs 'the fields of a record' 'at A.number.'
planted 's|\t// Base||' differs 'the superclasses of a record' 'of A.'
planted '0,/= 11/s//= 12/' differs 'an int' 'at Base.inherited.'
planted '/^def op/,/^}/d' differs 'a record that only ours has' 'at op.'
planted 's/^def op/def extra {\n}\n&/' differs 'a record that only llvm has' 'at extra.'
planted dump differs 'the text of a dump'
planted reject acceptance 'llvm rejects: planted' '"line":2'
planted crash crash 'on a valid file' '"blame":["llvm"]'
seconds=1 planted hang timeout 'on a valid file' '"blame":["llvm"]'

# Two tools make no majority, and three do.
planted 's/123/124/' differs 'an int' '"blame":[]'
FAULT='s/123/124/' expect_status 1 difftest tablegen --json --llvm "$scratch/llvm" --llvm 22 "$scratch/input.td"
expect_json "$scratch/out" '[.[0].findings[].blame] == [["llvm"]]'

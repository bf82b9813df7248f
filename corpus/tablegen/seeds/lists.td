// Lists, slices and the loops over them.
class Lists<list<int> l, int i> {
  list<int> sliced = l[i, 0...1, 2-1];
  list<int> one = l[i,];
  int element = l[i];
  list<int> by_list = l[!range(i)];
  list<list<int>> ranges = [!range(l), !range(i), !range(1, i), !range(9, i, -3)];
  list<int> joined = !listconcat(l, [7], !listsplat(i, 2)) # [8];
  list<int> removed = !listremove(l, [i, 30]);
  list<int> flat = !listflatten([l, []<int>, !tail(l)]);
  list<string> mapped = !foreach(x, l, "r" # !add(x, !head(l)));
  list<int> filtered = !filter(x, l, !gt(x, 10));
  int sum = !foldl(0, l, total, x, !add(total, !foldl(0, l, inner, y, !add(inner, !mul(x, y)))));
  list<bits<2>> converted = [1, i];
  list<int> holes = [?, 1];
}
def Tens : Lists<[10, 20, 30], 2>;

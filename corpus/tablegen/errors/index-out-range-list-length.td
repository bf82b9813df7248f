def A { list<int> l = [1]; int x = l[1]; }
// => index 1 is out of range for a list of length 1

class C<int width> { int x = widht; }
// => 1:30: error: no variable or def is named 'widht'; did you mean 'width'?

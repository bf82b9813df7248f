multiclass M { class C; }
// => 1:16: error: 'class' is not allowed inside a multiclass

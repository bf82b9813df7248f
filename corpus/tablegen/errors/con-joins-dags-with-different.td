def a; def b; defvar d = !con((a), (b));
// => !con joins dags with different operators

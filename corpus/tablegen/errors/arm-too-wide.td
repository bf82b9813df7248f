class C<int i> { bits<2> b = !if(i, 7, 0b00); } def A : C<1>;
// => '7' of type int does not convert to bits<2>

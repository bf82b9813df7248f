defvar x = !if(1, 2, "s");
// => 1:12: error: !if cannot combine type int with '"s"' of type string

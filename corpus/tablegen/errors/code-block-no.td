def A { code c = [{ open }
// => 1:18: error: this code block has no '}]'

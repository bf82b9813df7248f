if "s" then def A;
// => 1:1: error: the condition "s" cannot be resolved to a number

/* /* */
// => 1:1: error: this comment has no end

defvar x = !cast<code>("a");
// => 1:18: error: !cast takes 'string', not 'code'

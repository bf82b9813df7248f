include "absent.td"
// => 1:9: error: cannot include 'absent.td': No such file

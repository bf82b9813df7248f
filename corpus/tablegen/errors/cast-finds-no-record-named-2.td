class Shape; dump !cast<Shape>("Blob");
// => 1:14: error: !cast finds no record named 'Blob'

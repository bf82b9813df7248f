class Part; def Bolt : Part; class Kit<Part p> { dump p; } def Box : Kit<Bolt>;
// => 1:50: error: dump needs a string, not 'Bolt' of type Part

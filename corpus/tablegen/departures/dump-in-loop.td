// notes: note: round 2
// llvm: differs, loses the dumps of records in loops and multiclasses
foreach i = [1, 2] in
  def D # i { dump "round " # i; }

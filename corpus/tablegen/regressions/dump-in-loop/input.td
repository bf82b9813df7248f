// difftest:
foreach i = [1, 2] in
  def D # i { dump "round " # i; }

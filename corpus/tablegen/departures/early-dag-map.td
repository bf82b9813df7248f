// defs: dag mapped = (new (new new));
// llvm: acceptance, runs !foreach before an inner dag is known
def old;
def new;
class Map<dag inner> { dag mapped = !foreach(x, (old inner), !subst(old, new, x)); }
def Mapped : Map<(old old)>;

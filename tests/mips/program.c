// A program with calls, a jump table, division and thread-local data, for command_test.sh.
#include <stdio.h>
#include <stdlib.h>

static _Thread_local long calls;

static long factorial(long n) {
  calls++;
  return n > 1 ? n * factorial(n - 1) : 1;
}

int main(int argc, char **argv) {
  long n = strtol(argv[argc - 1], NULL, 10);
  printf("%ld ", factorial(n));
  switch (n) {
  case 3:
    return puts("three");
  case 4:
    return 4;
  case 5:
    return putchar('5');
  case 6:
    abort();
  case 7:
    printf("seven ");
    break;
  }
  printf("%ld\n", calls / argc);
  return 0;
}

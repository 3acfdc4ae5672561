#include <stdlib.h>

int main(int count, char **words) { return count != 2 || !getenv(words[1]); }

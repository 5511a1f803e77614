#include <stdio.h>
#include <stdlib.h>

// TODO: write main().

// Advice to the system about large blocks of memory.
#ifndef PARLAB_BASE_PAGES_H
#define PARLAB_BASE_PAGES_H

#include <stddef.h>

enum { PL_HUGE_PAGE = 2 << 20 };

// Asks for huge pages, where the system has them. They spare a large block most of its page faults,
// and most of its TLB misses when it is used at random.
void pl_prefer_huge_pages(void *block, size_t bytes);

#endif

// A clock for diagnostics. No result depends on it.
#ifndef FGC_BASE_CLOCK_H
#define FGC_BASE_CLOCK_H

// Milliseconds since an arbitrary moment.
double fgc_milliseconds(void);

#endif

// Turns touches into constraints: what each must achieve, and what resists it.
#ifndef FGC_PHYSICS_QUICK_CONTACT_SETUP_H
#define FGC_PHYSICS_QUICK_CONTACT_SETUP_H

#include "physics/block.h"

void fgc_set_up_contacts(fgc_block *block);

#endif

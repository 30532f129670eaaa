// What the frame's pipeline asks of a scene with mechanisms, in place of the free bodies' substep.
#ifndef FGC_MECHANISM_STEP_H
#define FGC_MECHANISM_STEP_H

#include "mechanism/rig.h"

// Brings the links up to date with the rows, before a frame's first substep.
void fgc_begin_mechanisms(fgc_rig *rig);

// Applies drag and wells to each body as if it were alone. Actuators may then do the same.
void fgc_push_bodies(fgc_rig *rig);

// The rest of a substep.
void fgc_step_mechanisms(fgc_rig *rig);

// Its first part, for the pack at hand: new speeds, with the links still where they were.
void fgc_find_speeds(fgc_rig *rig);

// Writes the joints and the bodies to the rows, after a frame's last substep.
void fgc_end_mechanisms(fgc_rig *rig);

// Passes what has since been added to the bodies' velocities on to the joints.
void fgc_share_pushes(fgc_rig *rig);

#endif

// How impulses change a tree's speeds, at a cost in proportion to its links.
//
// Let S be the motion that a unit speed of a link's coordinate makes, and I the inertia of the link
// with all that hangs from it, every joint beyond it being free. Then D = S · I S is what the
// coordinate feels, and with W = I S / √D:
//
//   inwards    The parent feels the inertia I - W Wᵀ. Of an impulse f on the link, the coordinate
//              takes the share z = S · f / √D, and the parent feels f - W z.
//   outwards   If the parent's velocity changes by Δ, the coordinate's speed changes by
//              (z - W · Δ) / √D.
//
// This is Featherstone's articulated-body method, and it factors the mass matrix as RᵀR: the shares
// of an impulse Jᵀ are R⁻ᵀ Jᵀ, and the outward sweep multiplies by R⁻¹.
#ifndef FGC_MECHANISM_DYNAMICS_H
#define FGC_MECHANISM_DYNAMICS_H

#include "mechanism/rig.h"

// Gives the pack at hand the speeds that it would have after a substep with no constraints.
void fgc_accelerate_links(fgc_rig *rig);

// Turns what has been added to the bodies' velocities in the row into impulses on the links.
void fgc_absorb_pushes(fgc_rig *rig);

// The outward sweep: changes the speeds by `rig->shares`.
void fgc_spread_shares(fgc_rig *rig);

// What a link's coordinate takes of an impulse on that link, before it is scaled.
FGC_INLINE lanes fgc_along_joint(const fgc_link *shape, const fgc_lane_link *link,
                                 fgc_spatial impulse) {
  return shape->kind == FGC_LINK_HINGE ? impulse.angular * shape->sense
                                       : vector_dot(impulse.linear, link->axis);
}

// What the parent feels of it, once the coordinate has taken its share.
FGC_INLINE fgc_spatial fgc_pass_inwards(const fgc_lane_link *link, const fgc_link_work *work,
                                        fgc_spatial impulse, lanes share) {
  fgc_spatial rest = spatial_subtract(impulse, spatial_scale(work->coupling, share));
  rest.angular += vector_cross(link->offset, rest.linear);
  return rest;
}

#endif

// From the coordinates to the links, and from the links to the bodies, for the pack at hand.
#ifndef FGC_MECHANISM_KINEMATICS_H
#define FGC_MECHANISM_KINEMATICS_H

#include "mechanism/rig.h"

// Reads the coordinates from the row, and places the links.
void fgc_load_links(fgc_rig *rig);

// Moves each coordinate for one substep at its speed, and places the links.
void fgc_move_links(fgc_rig *rig);

// Works out each link's pose and velocity from the coordinates.
void fgc_place_links(fgc_rig *rig);

// The same, when only scripted bodies have moved since.
void fgc_follow_paths(fgc_rig *rig);

// Whether the links' coordinates are still those of the row, to the bit.
bool fgc_links_match_row(const fgc_rig *rig);

// Writes the coordinates and the bodies to the row. A world that has run away dies, and stops where
// the row last had it.
void fgc_store_links(fgc_rig *rig);

// Shows the bodies to the forces, each as if its position were its centre of mass.
void fgc_show_centres(fgc_rig *rig);

// The velocity that a body's link gives the origin of its frame.
FGC_INLINE fgc_spatial fgc_carried_velocity(const fgc_rig *rig, int body) {
  const fgc_mount *mount = &rig->mechanism->mounts[body];
  const fgc_lane_link *link = &rig->links[mount->link];
  return (fgc_spatial){link->velocity.angular,
                       fgc_velocity_at(link->velocity, fgc_arm_of(link, mount->position))};
}

#endif

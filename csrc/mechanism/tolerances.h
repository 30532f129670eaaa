// Every threshold of the mechanisms. Changing one that is not marked "culling" changes the bits.
#ifndef FGC_MECHANISM_TOLERANCES_H
#define FGC_MECHANISM_TOLERANCES_H

// m/s or rad/s. What other constraints may add to a closing speed. A contact or a limit that would
// be reached with this much more gets a constraint, in case they do.
#define FGC_CONTACT_SURPRISE 0.25F
#define FGC_LIMIT_SURPRISE 2.0F

// m. An overlap this small is left alone.
#define FGC_ALLOWED_OVERLAP 0.0001F

// The share of an overlap, or of a rigid tether's error, that one substep undoes; and the fastest
// that it may do so, in m/s or rad/s. The speed stays with the bodies, so it is kept low.
#define FGC_RECOVERY_SHARE 0.25F
#define FGC_FASTEST_RECOVERY 1.0F

// m. How far behind a second wall a corner may be, and still be pushed out by it.
#define FGC_DEEPEST_CORNER 0.02F

// A constraint whose response is under this, over the mass of all that moves, is dropped: it
// pushes along a direction in which nothing can move.
#define FGC_LEAST_RESPONSE 1e-7F

// Of a contact's response to friction, the least share that is taken as independent of its push.
#define FGC_LEAST_INDEPENDENCE 1e-3F

// m or rad. A world in which a coordinate passes this dies.
#define FGC_COORDINATE_LIMIT 1e6F

// m, culling. How far past its reach a piece lists the walls, and looks for the next one.
#define FGC_WALL_SKIN 0.15F
#define FGC_WALL_HORIZON 4.0F

enum {
  // A world keeps its first contacts, up to the first of these and the second for each piece.
  FGC_SPARE_CONTACTS = 32,
  FGC_CONTACTS_PER_PIECE = 6
};

#endif
